// Package editdist measures how far apart two short strings are.
package editdist

// Levenshtein returns the least number of insertions, deletions and replacements of characters
// that turn a into b.
func Levenshtein(a, b string) int {
	target := []rune(b)
	row := make([]int, len(target)+1)
	for j := range row {
		row[j] = j
	}
	for _, r := range a {
		diagonal := row[0]
		row[0]++
		for j, t := range target {
			if r != t {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(target)]
}
