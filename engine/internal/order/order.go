// Package order sorts with one copy of the algorithm. The generic sorts of package slices are compiled
// again for each type of element, and the WebAssembly has no room for a dozen of them.
package order

import "sort"

// Stable does what slices.SortStableFunc does, a little more slowly.
func Stable[E any](list []E, compare func(a, b E) int) {
	sort.SliceStable(list, func(i, j int) bool { return compare(list[i], list[j]) < 0 })
}
