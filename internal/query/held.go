package query

// Held counts the stored pages of one host that stay as they were, though a refresh had another answer for them.
type Held struct {
	Host    string `json:"host"`
	Count   int    `json:"count"`
	Reason  string `json:"reason"`            // the answer
	Because string `json:"because,omitempty"` // the rule that holds them back as losses
}

// Held returns the losses that are held, and the pages that are stale. The largest counts come first.
func (v View) Held() (losses, stale []Held) {
	losses, stale = []Held{}, []Held{}
	for _, c := range v.tx.Held.Counts() {
		h := Held{Host: c.Host, Count: c.Count, Reason: c.Reason.String(), Because: c.HeldBy.String()}
		if c.HeldBy == "" {
			stale = append(stale, h)
		} else {
			losses = append(losses, h)
		}
	}
	return losses, stale
}
