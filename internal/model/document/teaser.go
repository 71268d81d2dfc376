package document

// The sizes of a teaser, in bytes. A link that is shorter than a title leads to an author, and a reply follows it.
const (
	shortestTeaserTitle = 30
	longestTeaser       = 450
)

// IsTeaser reports whether a block advertises another page: it is a few lines under a link as long as a title.
func (d *Document) IsTeaser(block int) bool {
	if block == 0 || len(d.Blocks[block].Text) > longestTeaser {
		return false
	}
	title := &d.Blocks[block-1]
	return title.Link && len(title.Text) > shortestTeaserTitle
}
