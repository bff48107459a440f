package language

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"permplay/engine/hook"
	"permplay/engine/hookrun/script/gap"
	"permplay/engine/hookrun/script/tools"
	"permplay/engine/jsontree"
)

// request is one thing that a runtime can ask for, and how many arguments that takes.
type request struct {
	arguments int
	answer    func(p *tools.Process, args []string) []string
}

// requests is filled in by init, since compile leads back to it.
var requests map[string]request

func init() {
	requests = map[string]request{
		"cwd":      {0, func(p *tools.Process, _ []string) []string { return ok(p.Files.Resolve(p.Dir)) }},
		"chdir":    {1, chdir},
		"probe":    {1, probe},
		"stat":     {1, stat},
		"lstat":    {1, lstat},
		"readlink": {1, readlink},
		"realpath": {1, func(p *tools.Process, args []string) []string { return ok(p.Files.Resolve(p.Abs(args[0]))) }},
		"list":     {1, list},
		"read":     {1, read},
		"write":    {2, func(p *tools.Process, args []string) []string { return write(p, args[0], args[1], false) }},
		"append":   {2, func(p *tools.Process, args []string) []string { return write(p, args[0], args[1], true) }},
		"mkdir":    {1, mkdir},
		"makedirs": {1, makedirs},
		"unlink":   {1, unlink},
		"rmdir":    {1, rmdir},
		"rename":   {2, rename},
		"input":    {0, func(p *tools.Process, _ []string) []string { return ok(p.Streams[0].ReadAll()) }},
		"print":    {2, printTo},
		"unset":    {2, func(p *tools.Process, args []string) []string { p.Unset(args[0], args[1] == "optional"); return ok() }},
		"now": {0, func(p *tools.Process, _ []string) []string {
			return ok(strconv.FormatInt(p.Clock.Time().UnixMilli(), 10))
		}},
		"sleep":   {1, sleep},
		"exec":    {2, execute},
		"compile": {3, compile},
		"gap":     {2, raise},
		"remark":  {2, remark},
	}
}

// serve answers a request. A script can forge one, so none may do more than a script may.
func serve(p *tools.Process, fields []string) []string {
	p.Step()
	if len(fields) > 0 {
		if r, known := requests[fields[0]]; known && r.arguments == len(fields)-1 {
			return r.answer(p, fields[1:])
		}
	}
	gap.Raise(gap.Crashed, "")
	return nil
}

func ok(values ...string) []string { return append([]string{""}, values...) }

func fail(name string) []string { return []string{name} }

func printTo(p *tools.Process, args []string) []string {
	fd, _ := strconv.Atoi(args[0])
	_, _ = io.WriteString(p.Streams[fd], args[1]) // memory takes every write
	return ok()
}

func sleep(p *tools.Process, args []string) []string {
	if seconds, _ := strconv.ParseFloat(args[0], 64); seconds > 0 {
		p.Clock.Sleep(seconds)
	}
	return ok()
}

var (
	runtimeGaps    = []string{gap.MissingScript, gap.Package, gap.Feature, gap.Network, gap.Pattern, gap.Endless, gap.Recursion, gap.Memory}
	runtimeRemarks = []string{RemarkUncaught, RemarkPackageAbsent, tools.RemarkWrongPath, hook.RemarkLine}
)

func raise(_ *tools.Process, args []string) []string {
	if slices.Contains(runtimeGaps, args[0]) {
		gap.Raise(args[0], args[1])
	}
	gap.Raise(gap.Crashed, args[1])
	return nil
}

func remark(p *tools.Process, args []string) []string {
	if slices.Contains(runtimeRemarks, args[0]) {
		p.Remark(args[0], args[1])
	}
	return ok()
}

// execute runs a program, given {args, cwd, env, timeout, stdio} and its input. Each of the three in stdio
// is "pipe", "ignore" or "inherit", and the last may be "stdout". It answers with the status and both outputs.
func execute(p *tools.Process, args []string) []string {
	spec, _ := jsontree.Parse(args[0])
	child := p.Child(spec.Get("args").Strings())
	if dir := spec.Get("cwd").Str(); dir != "" {
		if reply := chdir(child, []string{dir}); reply[0] != "" {
			return reply
		}
	}
	child.Env = map[string]string{"PATH": p.Env["PATH"]}
	for _, variable := range spec.Get("env").Members() {
		child.Env[variable.Key] = variable.Value.Str()
	}
	if len(child.Args) == 0 || p.Find(child, child.Args[0]) == "" {
		return fail("ENOENT")
	}
	var outputs [3]strings.Builder
	child.Streams = tools.Streams{}
	for fd, mode := range spec.Get("stdio").Strings() {
		switch {
		case mode == "inherit":
			child.Streams[fd] = p.Streams[fd]
		case fd == 0:
			child.Streams[fd] = &tools.Stream{Unread: args[1]}
		case mode == "stdout":
			child.Streams[fd] = child.Streams[1]
		case fd < len(outputs):
			child.Streams[fd] = &tools.Stream{Sink: &outputs[fd]}
		}
	}
	status, expired := child.ExecWithin(spec.Get("timeout").Float())
	if expired {
		return fail("ETIMEDOUT")
	}
	return ok(strconv.Itoa(status), outputs[1].String(), outputs[2].String())
}
