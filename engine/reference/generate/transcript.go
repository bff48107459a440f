package generate

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"permplay/engine"
	"permplay/engine/scenario"
)

// outputLine stands for a line of a file or of a command's output, with as many escapes as source code has.
const outputLine = "    42\tif err := store.Save(ctx, \"orders\", order); err != nil { return fail(err) }\n"

// Transcript writes a session of that many calls, in about that many bytes. As in real ones, nearly all of
// it is output, each piece is there twice, and one line is far longer than the rest.
func (g *Generator) Transcript(w io.Writer, calls, size int) error {
	type object = map[string]any
	const framing = 850
	drawn := g.start(scenario.Default, calls).Calls
	session, lines := fmt.Sprintf("%08x-0000-4000-8000-%012x", g.seed, g.count), json.NewEncoder(w)
	write := func(line, item object) error {
		line["sessionId"], line["cwd"], line["version"], line["entrypoint"] = session, scenario.DefaultCwd, engine.Version, "cli"
		line["uuid"], line["parentUuid"], line["timestamp"] = session, session, "2027-01-01T00:00:00.000Z"
		line["message"] = object{"role": line["type"], "content": []object{item}}
		return lines.Encode(line)
	}
	mean := max(1, (size*4/5/calls-framing)/2/len(outputLine))
	for i, call := range drawn {
		id, output := fmt.Sprintf("toolu_%s_%d", session, i), strings.Repeat(outputLine, g.random.IntN(2*mean+1))
		if i == 0 {
			output = strings.Repeat(outputLine, size/5/2/len(outputLine))
		}
		if err := write(object{"type": "assistant"}, object{"type": "tool_use", "id": id, "name": call.Tool, "input": json.RawMessage(call.Input.Compact())}); err != nil {
			return err
		}
		result := object{"type": "user", "permissionMode": scenario.Default, "toolUseResult": object{"stdout": output}}
		if err := write(result, object{"type": "tool_result", "tool_use_id": id, "content": output}); err != nil {
			return err
		}
	}
	return nil
}
