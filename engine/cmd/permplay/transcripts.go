package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"permplay/engine/history"
)

// transcriptFiles lists the named files, and the .jsonl files in and below the named folders.
func transcriptFiles(paths []string) (files []string, err error) {
	for _, root := range paths {
		if info, err := os.Stat(root); root == "-" || err == nil && !info.IsDir() {
			files = append(files, root)
			continue
		} else if err != nil {
			return nil, err
		}
		err = errors.Join(err, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && filepath.Ext(name) == ".jsonl" {
				files = append(files, filepath.Join(root, name))
			}
			return err
		}))
	}
	return files, err
}

// readTranscripts reads the files on all cores, and tells progress how many are done.
func (p *process) readTranscripts(files []string, progress func(done int)) (*history.Log, error) {
	transcripts, failures := make([]*history.Transcript, len(files)), make([]error, len(files))
	queue := make(chan int)
	var readers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		readers.Go(func() {
			buffer := make([]byte, 1<<20)
			for i := range queue {
				transcripts[i], failures[i] = p.readTranscript(files[i], buffer)
			}
		})
	}
	for i := range files {
		queue <- i
		progress(i)
	}
	close(queue)
	readers.Wait()
	if err := errors.Join(failures...); err != nil {
		return nil, err
	}
	return history.Merge(transcripts), nil
}

func (p *process) readTranscript(name string, buffer []byte) (*history.Transcript, error) {
	input, transcript := p.stdin, &history.Transcript{}
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		input = file
	}
	_, err := io.CopyBuffer(transcript, struct{ io.Reader }{input}, buffer) // a file's own WriteTo would use a small buffer
	return transcript, errors.Join(err, transcript.Close())
}
