package main

import (
	"fmt"
	"slices"
	"strings"

	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

func (b *batch) setClients(names string) error {
	for name := range strings.SplitSeq(names, ",") {
		if !slices.Contains(scenario.Clients(), scenario.Client(name)) {
			return fmt.Errorf("%q is not one of %v", name, scenario.Clients())
		}
		b.clients = append(b.clients, scenario.Client(name))
	}
	return nil
}

// withClients returns a scenario that asks to be recorded under the clients too.
func withClients(line string, clients []scenario.Client) string {
	tree, _ := jsontree.Parse(line)
	if tree.Kind() != jsontree.Object || len(clients) == 0 {
		return line // the recorder says what is wrong with it
	}
	others := jsontree.NewObject(otherAnswers(tree)...)
	for _, client := range clients {
		if own := tree.Get("client"); own == nil {
			tree.SetString("client", string(client))
		} else if own.Str() != string(client) {
			others.Set(string(client), jsontree.NewObject())
		}
	}
	return tree.Set("observed", jsontree.NewObject().Set("clients", others)).Compact()
}

// otherAnswers returns what a scenario or a call holds for the clients besides its own.
func otherAnswers(recorded *jsontree.Value) []jsontree.Member {
	return recorded.Get("observed").Get("clients").Members()
}

func describeOthers(call *jsontree.Value) (text string) {
	for _, client := range otherAnswers(call) {
		text += ", " + client.Key + " " + client.Value.Get("expect").Str()
	}
	return text
}
