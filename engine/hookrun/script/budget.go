package script

import (
	"runtime"
	"runtime/metrics"
	"strings"
	"time"

	"permplay/engine/hookrun/script/gap"
	"permplay/engine/hookrun/script/tools"
)

// The limits of one run, far above what a real hook needs.
const (
	maxSteps    = 100_000
	maxDuration = 900 * time.Millisecond
	maxHeap     = 128 << 20
	maxOutput   = 1 << 20
	// untimedSteps keeps a cold start or a busy machine from stopping a short script.
	untimedSteps = 2000
	// maxDepth counts nested statements and expansions, and keeps a browser's stack from overflowing.
	maxDepth = 150
)

type budget struct {
	steps, depth int
	started      time.Time
	heap         [1]metrics.Sample
	heapAtStart  uint64
}

func newBudget() budget {
	b := budget{started: time.Now(), heap: [1]metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}}
	b.heapAtStart = b.heapSize()
	return b
}

func (b *budget) heapSize() uint64 {
	metrics.Read(b.heap[:])
	return b.heap[0].Value.Uint64()
}

// step counts a piece of work. Memory can double with each, so it looks every time.
func (b *budget) step() {
	b.steps++
	readsClock := b.steps > untimedSteps && b.steps%64 == 0
	if b.steps > maxSteps || readsClock && time.Since(b.started) > maxDuration {
		gap.Raise(gap.Endless, "")
	}
	if b.heapSize() > b.heapAtStart+maxHeap {
		runtime.GC()
		if b.heapSize() > b.heapAtStart+maxHeap/4 {
			gap.Raise(gap.Memory, "")
		}
	}
}

// enter counts a step one level deeper. Defer the result.
func (b *budget) enter() (leave func()) {
	b.step()
	b.depth++
	if b.depth > maxDepth {
		gap.Raise(gap.Recursion, "")
	}
	return func() { b.depth-- }
}

// capture returns one of the hook's own output streams.
func capture(text *strings.Builder) *tools.Stream {
	return &tools.Stream{Socket: true, Sink: limitedOutput{text}}
}

type limitedOutput struct{ text *strings.Builder }

func (l limitedOutput) Write(data []byte) (int, error) {
	if l.text.Len()+len(data) > maxOutput {
		l.text.Reset()
		gap.Raise(gap.Memory, "")
	}
	return l.text.Write(data)
}
