package pdf

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/thresh/thresh/internal/model/document"
)

// spelling tells a hyphen that split a word from one that belongs to it. The document itself is the dictionary.
type spelling struct {
	words      map[string]int // in lower case, also pairs with their hyphen
	hyphenates bool           // the document splits words at all
}

const (
	softHyphen = "\u00ad"
	hyphens    = "-‐" + softHyphen
	maxWords   = 500_000
)

func isNoLetter(r rune) bool { return !unicode.IsLetter(r) }

func lastWord(text string) string { return text[len(strings.TrimRightFunc(text, unicode.IsLetter)):] }
func firstWord(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsLetter))]
}

func cutHyphen(text string) (string, bool) {
	r := lastRune(text)
	if !strings.ContainsRune(hyphens, r) {
		return text, false
	}
	return text[:len(text)-utf8.RuneLen(r)], true
}

func newSpelling(blocks []*block) *spelling {
	s := &spelling{words: map[string]int{}}
	var splits []string
	breaks := 0
	for _, b := range blocks {
		head := "" // of a word that the last line may have split
		for _, l := range b.lines {
			text := strings.ToLower(l.text)
			if head != "" {
				splits = append(splits, head+firstWord(text))
				text = text[len(firstWord(text)):]
			}
			head = ""
			if rest, ok := cutHyphen(text); ok {
				head = lastWord(rest)
				text = rest[:len(rest)-len(head)]
			}
			s.learn(text)
		}
		breaks += len(b.lines) - 1
	}
	// Compounds alone end under 2% of lines. TeX splits a word on 5 to 20% of them.
	s.hyphenates = 50*len(splits) >= breaks
	for _, word := range splits {
		s.hyphenates = s.hyphenates || s.words[word] > 0
	}
	return s
}

func (s *spelling) learn(text string) {
	for compound := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '-' && isNoLetter(r) }) {
		last := ""
		for word := range strings.SplitSeq(compound, "-") {
			if len(s.words) >= maxWords {
				return
			}
			if s.words[word]++; last != "" {
				s.words[last+"-"+word]++
			}
			last = word
		}
	}
}

// join returns the text of a paragraph's lines.
func (s *spelling) join(lines []string) string {
	var text strings.Builder
	for i, line := range lines {
		if i+1 < len(lines) {
			line = s.beforeBreak(line, lines[i+1])
		}
		text.WriteString(line)
	}
	return document.Clean(strings.ReplaceAll(text.String(), softHyphen, ""))
}

// conjunctions follow a hyphen that stands for a word's end, as in "pre- and post-war".
var conjunctions = map[string]bool{"and": true, "or": true, "und": true, "oder": true, "bzw": true, "och": true, "og": true}

// beforeBreak returns a line as it stands before the next one in running text.
func (s *spelling) beforeBreak(line, next string) string {
	token := line[strings.LastIndexByte(line, ' ')+1:]
	nextToken, _, _ := strings.Cut(next, " ")
	rest, hasHyphen := cutHyphen(line)
	if !hasHyphen || len(token) == len(line)-len(rest) {
		isAddress := strings.Contains(token, "://") && strings.ContainsRune("/._=?&#", lastRune(token)) && strings.ContainsAny(strings.TrimRight(nextToken, ".,"), "/._") ||
			strings.HasSuffix(token, "_") && firstWord(token[1:]) != "" || strings.HasSuffix(token, ":") && strings.HasPrefix(next, "//")
		isDash := strings.ContainsRune("–—", lastRune(token)) && utf8.RuneCountInString(token) > 1
		if isAddress || isDash || isUnspaced(lastRune(line)) && (isUnspaced(firstRune(next)) || unicode.IsPunct(lastRune(line))) {
			return line
		}
		return line + " "
	}
	head, tail := strings.ToLower(lastWord(rest)), strings.ToLower(firstWord(next))
	joined, apart := s.words[head+tail], s.words[head+"-"+tail]
	isSplit := false
	switch {
	case head == "" || tail == "":
	case joined != apart:
		isSplit = joined > apart && (goesOn(next) || apart == 0)
	case conjunctions[tail]:
		return line + " "
	case !goesOn(next):
		isSplit = s.hyphenates && strings.ToUpper(token+nextToken) == token+nextToken && s.words[head] == 0 && s.words[tail] == 0 && len(tail) > 2
	case strings.Contains(token, "://"), len(head) < 2, strings.ToUpper(token) == token && lastWord(rest) != head: // as in DNA-based
	default:
		areWords := s.words[head] > 0 && s.words[tail] > 0 && len(head) > 2 && len(tail) > 3
		isChain := strings.Contains(token[:len(token)-1], "-") && s.words[head] > 0 // as in state-of-the-art
		isSplit = s.hyphenates && !areWords && !isChain
	}
	if isSplit {
		return rest
	}
	return strings.TrimSuffix(line, softHyphen)
}
