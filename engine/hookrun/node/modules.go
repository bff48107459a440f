package node

import (
	"errors"

	"github.com/grafana/sobek"
)

// This file joins the interpreter's ES modules to lib/loader.js, which finds files and runs CommonJS.

func (p *process) enableModules() {
	p.vm.SetFinalImportMeta(func(meta *sobek.Object, record sobek.ModuleRecord) { p.invoke("describe", meta, p.files[record]) })
	p.vm.SetImportModuleDynamically(func(referrer any, specifier sobek.Value, promise any) {
		var record sobek.ModuleRecord
		var thrown any
		if exception := p.vm.Try(func() { record = p.imported(p.caller(), specifier.String()) }); exception != nil {
			thrown = exception.Value()
		}
		p.vm.FinishLoadingImportModule(referrer, specifier, promise, record, thrown)
	})
}

// load returns a CommonJS file as a function, and a syntax error as [message, line]. For an ES module it returns
// null, and evaluate then knows the file.
func (p *process) load(file, text, format, program string) any {
	u := p.compile(source{file, text, format, program})
	switch {
	case u.script != nil:
		return must(p.vm.RunProgram(u.script))
	case u.module == nil:
		return p.vm.NewArray(u.problem, u.line)
	}
	record, err := sobek.ModuleFromAST(u.module, p.resolve)
	if err != nil {
		p.lacks(err.Error())
	}
	p.records[file], p.files[record] = record, file
	return nil
}

// evaluate runs an ES module, and returns its promise and its exports.
func (p *process) evaluate(file string) sobek.Value {
	record := p.records[file]
	if err := record.Link(); err != nil {
		if exception, thrown := errors.AsType[*sobek.Exception](err); thrown {
			panic(exception)
		}
		p.lacks(err.Error())
	}
	return p.vm.NewArray(record.Evaluate(p.vm), p.vm.NamespaceObjectFor(record))
}

func (p *process) resolve(referrer any, specifier string) (record sobek.ModuleRecord, err error) {
	parent, _ := referrer.(sobek.ModuleRecord)
	if exception := p.vm.Try(func() { record = p.imported(p.files[parent], specifier) }); exception != nil {
		return nil, exception
	}
	return record, nil
}

func (p *process) imported(parent, specifier string) sobek.ModuleRecord {
	id := p.invoke("locate", specifier, parent).String()
	if p.records[id] == nil {
		p.records[id] = &foreign{p, id}
	}
	return p.records[id]
}

// foreign is a built-in, CommonJS or JSON module, as an ES module sees it. It has any name that is asked for,
// so that one which is lacking is a gap only if the script uses it.
type foreign struct {
	*process
	id string
}

func (f *foreign) GetExportedNames(callback func([]string), _ ...sobek.ModuleRecord) bool {
	var names []string
	if err := f.vm.ExportTo(f.invoke("exportedNames", f.id), &names); err != nil {
		panic(err)
	}
	callback(names)
	return true
}

func (f *foreign) ResolveExport(name string, _ ...sobek.ResolveSetElement) (binding *sobek.ResolvedBinding, ambiguous bool) {
	return &sobek.ResolvedBinding{Module: f, BindingName: name}, false
}

func (f *foreign) Link() error                  { return nil }
func (f *foreign) InitializeEnvironment() error { return nil }
func (f *foreign) RequestedModules() []string   { return nil }
func (f *foreign) HasTLA() bool                 { return false }

func (f *foreign) Instantiate(*sobek.Runtime) (sobek.CyclicModuleInstance, error) { return f, nil }

func (f *foreign) Evaluate(vm *sobek.Runtime) *sobek.Promise {
	return vm.CyclicModuleRecordEvaluate(f, f.resolve)
}

func (f *foreign) ExecuteModule(vm *sobek.Runtime, _, _ func(any) error) (sobek.CyclicModuleInstance, error) {
	if exception := vm.Try(func() { f.GetBindingValue("default") }); exception != nil {
		return f, exception
	}
	return f, nil
}

func (f *foreign) GetBindingValue(name string) sobek.Value { return f.invoke("exported", f.id, name) }
