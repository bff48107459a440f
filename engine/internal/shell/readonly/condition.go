package readonly

import (
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/internal/shell/sed"
)

// Condition names what an entry demands beyond its flags.
type Condition string

// The conditions, each with the commands that have it.
const (
	FormatsDate        Condition = "formatsDate"        // date: every operand starts with +
	HarmlessCapability Condition = "harmlessCapability" // tput: nothing that clears, resets or programs the terminal
	ListsBranches      Condition = "listsBranches"      // git branch: a name only after --list, --merged or --no-merged
	ListsTags          Condition = "listsTags"          // git tag: a name only after --list
	LocalDaemon        Condition = "localDaemon"        // docker: no flag that picks another daemon
	NamesPage          Condition = "namesPage"          // man, help: a name, not a path
	NamesRemote        Condition = "namesRemote"        // git remote show: -n and one remote's name
	NoAction           Condition = "noAction"           // find: nothing that runs, deletes or writes
	NoEnvironment      Condition = "noEnvironment"      // ps: no e that could print environments
	NoFiles            Condition = "noFiles"            // uniq: flags only, since its second file is written
	NoFlagAsOperand    Condition = "noFlagAsOperand"    // fd, tree: nothing that looks like a flag after --
	NoRemote           Condition = "noRemote"           // git ls-remote: no operand
	NoSubscript        Condition = "noSubscript"        // test: no [ in an argument
	NumericFilter      Condition = "numericFilter"      // ss: no host name to look up
	NumericHost        Condition = "numericHost"        // lsof: no host name to look up, and few + flags
	OneFolder          Condition = "oneFolder"          // cd: at most one argument
	OneInterface       Condition = "oneInterface"       // ifconfig: at most an interface's name
	OneLine            Condition = "oneLine"            // grep, rg: no line break in an argument
	OneNumber          Condition = "oneNumber"          // history: at most a count
	OnlyFlags          Condition = "onlyFlags"          // git remote: no operand and no bundle
	OnlyUnquotedFlags  Condition = "onlyUnquotedFlags"  // hostname: the same, and no quotes
	PlainFilter        Condition = "plainFilter"        // jq: flags first, and no environment or program file
	PlainFormat        Condition = "plainFormat"        // git: no named format from the configuration, no signature check
	PlainPrintf        Condition = "plainPrintf"        // printf: no option, and only numbers if any is formatted
	PrintingScript     Condition = "printingScript"     // sed: prints numbered lines, or substitutes in a pipe
	PrintingTarget     Condition = "printingTarget"     // xargs: runs a printer, or a reader if no Read rule restricts
	ShowsReflog        Condition = "showsReflog"        // git reflog: only show and list
)

const (
	xargsPrinters = "echo printf"
	xargsReaders  = "egrep fgrep grep head tail wc"
	tputRefused   = "clear flash if init iprog is1 is2 is3 mc0 mc4 mc5 mc5i mc5p pfkey pfloc pfx pfxl reset rf rmcup " +
		"rs1 rs2 rs3 smcup"
	daemonFlags   = "--config --connection --context --host --identity --module --out --remote --tlscacert --tlscert --tlskey --url"
	daemonLetters = "Hcr"
)

// check takes the arguments after the entry's name and, for the ListedFlags form, the same as items.
func (c Condition) check(command Command, args []string, items []item) Verdict {
	switch c {
	case FormatsDate:
		return refuseOperand(items, func(arg string) bool { return arg == "" || !ascii.OneOf(arg[0], "+-") })
	case HarmlessCapability:
		return refuseOperand(items, func(arg string) bool { return ascii.Listed(tputRefused, arg) })
	case ListsBranches, ListsTags:
		return listsRefs(items, c == ListsBranches).and(plainFormat(args))
	case LocalDaemon:
		return refuseAny(args, picksDaemon)
	case NamesPage:
		return namesPage(items)
	case NamesRemote:
		return namesRemote(args)
	case NoAction:
		if actions := FindActions(args); len(actions) > 0 {
			return refused(actions[0])
		}
	case NoEnvironment:
		return noEnvironment(args)
	case NoFiles:
		return noFiles(command.Text)
	case NoFlagAsOperand:
		return refuseOperand(items, isFlag)
	case NoRemote:
		return refuseAny(args, func(arg string) bool { return arg != "" && !isFlag(arg) }).
			and(refuseOperand(items, isFlag)).and(plainFormat(args))
	case NoSubscript:
		return refuseAny(args, func(arg string) bool { return strings.Contains(arg, "[") })
	case NumericFilter:
		return numericFilter(items)
	case NumericHost:
		return numericHost(args)
	case OneFolder:
		return atMostOne(args, func(string) bool { return true })
	case OneInterface:
		return atMostOne(args, func(arg string) bool { return arg != "" && ascii.OneOf(arg[0], letters) })
	case OneLine:
		return refuseAny(args, func(arg string) bool { return strings.ContainsAny(arg, "\n\r") })
	case OneNumber:
		return atMostOne(args, func(arg string) bool { return ascii.ConsistsOf(arg, digits) })
	case OnlyFlags:
		return onlyFlags(args)
	case OnlyUnquotedFlags:
		return onlyFlags(args).and(unquoted(command.Text))
	case PlainFilter:
		return plainFilter(command.Text)
	case PlainFormat:
		return plainFormat(args)
	case PlainPrintf:
		return plainPrintf(args)
	case PrintingScript:
		if sed.Classify(args).Kind != sed.ReadOnly {
			return refused("")
		}
		return refuseAny(args, looksExpandable)
	case PrintingTarget:
		return printingTarget(items, command.ReadsRestricted)
	case ShowsReflog:
		return showsReflog(args)
	}
	return accepted
}

func refuseOperand(items []item, offends func(string) bool) Verdict {
	for _, it := range items {
		if it.flag == "" && offends(it.value) {
			return refused(it.value)
		}
	}
	return accepted
}

func atMostOne(args []string, fine func(string) bool) Verdict {
	if len(args) > 1 {
		return refused(args[1])
	}
	return refuseAny(args, func(arg string) bool { return !fine(arg) })
}

func onlyFlags(args []string) Verdict {
	return refuseAny(args, func(arg string) bool { return !isPlainFlag(arg) || len(arg) > len("-a") && arg[1] != '-' })
}

func picksDaemon(arg string) bool {
	if flag, _, _ := strings.Cut(arg, "="); ascii.Listed(daemonFlags, flag) {
		return true
	}
	bundle, short := strings.CutPrefix(arg, "-")
	return short && strings.ContainsAny(leading(bundle, letters), daemonLetters)
}

func printingTarget(items []item, readsRestricted bool) Verdict {
	i := slices.IndexFunc(items, func(it item) bool { return it.flag == "" && it.value != "-" })
	switch {
	case i >= 0 && !ascii.Listed(xargsPrinters, items[i].value) && (readsRestricted || !ascii.Listed(xargsReaders, items[i].value)):
		return refused(items[i].value)
	case i < 0 && slices.Contains(items, item{flag: "--"}):
		return refused("--")
	}
	return accepted
}
