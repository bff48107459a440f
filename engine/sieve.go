package engine

import "slices"

// sieve narrows many rules down to those that a text could match, in a time that depends on the text
// and not on their number. Each rule has a clue: a piece that every text it matches must hold.
type sieve struct {
	count int
	// always holds the rules that every text meets: all of a few, or those whose clue is too short.
	always []int
	// byGram holds each of the others under one run of bytes from its clue.
	byGram map[string][]int
}

const (
	// fewRules are quicker to try than to look up.
	fewRules   = 32
	gramLength = 4
)

// firstNumbers spares the many small sieves a list each.
var firstNumbers = func() (numbers [fewRules]int) {
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}()

// add takes in the next rule. Rules are numbered from 0, and clueOf gives the clue of any so far.
func (s *sieve) add(clueOf func(number int) string) {
	switch s.count++; {
	case s.count <= fewRules:
		s.always = firstNumbers[:s.count]
	case s.count == fewRules+1:
		s.always = nil
		for number := range s.count {
			s.file(number, clueOf(number))
		}
	default:
		s.file(s.count-1, clueOf(s.count-1))
	}
}

func (s *sieve) file(number int, clue string) {
	gram := s.rarestGram(clue)
	if gram == "" {
		s.always = append(s.always, number)
		return
	}
	if s.byGram == nil {
		s.byGram = map[string][]int{}
	}
	s.byGram[gram] = append(s.byGram[gram], number)
}

// rarestGram looks from the end, where similar rules most often differ.
func (s *sieve) rarestGram(clue string) (rarest string) {
	for end, fewest := len(clue), s.count; end >= gramLength && fewest > 0; end-- {
		if gram := clue[end-gramLength : end]; len(s.byGram[gram]) < fewest {
			rarest, fewest = gram, len(s.byGram[gram])
		}
	}
	return rarest
}

// candidates returns, in order, the numbers of all the rules whose clue is in the text, and some others.
func (s *sieve) candidates(text string) []int {
	if s.byGram == nil {
		return s.always
	}
	var found []int
	for end := gramLength; end <= len(text); end++ {
		// A gram that comes again would make a repetitive text cost its square.
		if numbers := s.byGram[text[end-gramLength:end]]; numbers != nil && !slices.Contains(found, numbers[0]) {
			found = append(found, numbers...)
		}
	}
	if found == nil {
		return s.always
	}
	found = append(found, s.always...)
	slices.Sort(found)
	return found
}
