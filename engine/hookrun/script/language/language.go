// Package language holds the programs that run a script in another language: python3, uv, node, bun and tsx.
// They read the command line, and answer the runtime's requests from the same files, variables and clock as
// the shell's.
package language

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"permplay/engine/hookrun/guest"
	"permplay/engine/hookrun/script/gap"
	"permplay/engine/hookrun/script/tools"
	"permplay/engine/jsontree"
)

// The codes of the remarks made here, or by a runtime.
const (
	RemarkPythonPath    = "script.wrongPythonPath"
	RemarkUncaught      = "script.uncaught"
	RemarkPackageAbsent = "script.packageAbsent"
)

// Programs returns the programs by name.
func Programs() map[string]tools.Tool {
	return map[string]tools.Tool{"python": python, "python3": python, "uv": uv, "node": node, "bun": bun, "tsx": tsx, "npx": npx, "bunx": npx}
}

// script is what a runtime is asked to run.
type script struct {
	// file is empty for source from the command line or standard input.
	file, source string
	argv         []string
}

// readScript returns the script at a path, and false if there is certainly none.
func readScript(p *tools.Process, name string) (script, bool) {
	file := p.Files.Resolve(p.Abs(name))
	if p.Files.Unknown(file) {
		gap.Raise(gap.MissingScript, file)
	}
	if p.Files.Stat(file).IsDir() {
		p.Refuse(name)
	}
	source, found := p.Files.Read(file)
	return script{file: file, source: source}, found
}

// clockReadings are how scripts ask for the hour, the day of the week, or the age of a file.
var clockReadings = strings.Fields(".hour .weekday() .isoweekday() .tm_hour st_mtime getmtime .getHours() .getDay() .getUTCHours() .getUTCDay()")

// run gives the script to a runtime. The job holds what only that runtime needs.
func (s script) run(p *tools.Process, runtime string, job *jsontree.Value) int {
	env := jsontree.NewObject()
	for _, name := range slices.Sorted(maps.Keys(p.Env)) {
		env.SetString(name, p.Env[name])
	}
	job.SetString("file", s.file).SetString("source", s.source).Set("argv", jsontree.NewStrings(s.argv)).Set("env", env)
	for _, reading := range clockReadings {
		if strings.Contains(s.source, reading) {
			p.Remark(tools.RemarkClock, reading)
		}
	}
	status, err := strconv.Atoi(ask(p, runtime, job.Compact())[0])
	if err != nil {
		gap.Raise(gap.Crashed, err.Error())
	}
	return status & 0xff
}

// ask has a runtime do a job. A panic must not unwind through another WebAssembly module, so one that
// starts in a request is held until the runtime has stopped.
func ask(p *tools.Process, name string, job ...string) []string {
	runtime := p.Runtimes[name]
	if runtime == nil {
		gap.Raise(gap.Runtime, name)
	}
	own := *p
	var cause any
	answer := runtime(job, func(request ...string) (reply []string) {
		if cause != nil {
			return nil
		}
		defer func() { cause = recover() }()
		return serve(&own, request)
	})
	if cause != nil {
		panic(cause)
	}
	if len(answer) == 0 {
		gap.Raise(gap.Runtime, name)
	}
	return answer
}

// present reports whether the scenario is known to have a file at the path.
func present(p *tools.Process, name string) bool {
	return !p.Files.Unknown(p.Abs(name)) && p.UnaryTest("-f", name)
}

// above lists a folder and those that hold it.
func above(dir string) []string {
	if dir == "/" {
		return []string{dir}
	}
	return append([]string{dir}, above(path.Dir(dir))...)
}

func compile(p *tools.Process, job []string) []string { return ok(ask(p, guest.TypeScript, job...)...) }
