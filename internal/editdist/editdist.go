// Package editdist measures how far apart two short strings are.
package editdist

// Levenshtein returns the least number of insertions, deletions and replacements of characters
// that turn a into b.
func Levenshtein(a, b string) int {
	target := []rune(b)
	// row[j] is the distance from the part of a that has been read to target[:j].
	row := make([]int, len(target)+1)
	for j := range row {
		row[j] = j
	}
	for _, r := range a {
		diagonal := row[0]
		row[0]++
		for j, t := range target {
			replace := diagonal
			if r != t {
				replace++
			}
			above := row[j+1]
			row[j+1] = min(replace, row[j]+1, above+1)
			diagonal = above
		}
	}
	return row[len(target)]
}
