package filter

import (
	"cmp"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/thresh/thresh/internal/dedup/repeats"
	"github.com/thresh/thresh/internal/model/document"
)

// ticket gives a record its place in a fixed random order, of which a site's sample is the start.
type ticket struct {
	site, key uint64
	id        int64
}

// learnTemplates learns what each site repeats. Records without a URL are one site.
func (c *corpus) learnTemplates() error {
	slices.SortFunc(c.tickets, func(a, b ticket) int {
		return cmp.Or(cmp.Compare(a.site, b.site), cmp.Compare(a.key, b.key), cmp.Compare(a.id, b.id))
	})
	// Repeats of one text share a key, and would fill a sample.
	tickets := slices.CompactFunc(c.tickets, func(a, b ticket) bool { return a.site == b.site && a.key == b.key })
	c.tickets = nil
	var samples [][]ticket
	for len(tickets) > 0 {
		size := 1
		for size < len(tickets) && tickets[size].site == tickets[0].site {
			size++
		}
		if size >= repeats.FewestPages {
			samples = append(samples, tickets[:min(size, repeats.SampleSize)])
		}
		tickets = tickets[size:]
	}

	learned := make([]repeats.Template, len(samples))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, sample := range samples {
		group.Go(func() (err error) {
			learned[i], err = c.learn(sample)
			return err
		})
	}
	err := group.Wait()
	c.templates = map[uint64]repeats.Template{}
	for i, template := range learned {
		if len(template) > 0 {
			c.templates[samples[i][0].site] = template
		}
	}
	return err
}

func (c *corpus) learn(sample []ticket) (repeats.Template, error) {
	const sampleBytes = 64 << 20 // Books make a smaller sample.
	var docs []*document.Document
	size := int64(0)
	for _, t := range sample {
		e, err := c.read(t.id)
		if err := cmp.Or(err, c.ctx.Err()); err != nil {
			return nil, err
		}
		if e.doc != nil {
			docs = append(docs, e.doc)
		}
		in, line := c.locate(t.id)
		size += in.ends[line] - in.start(line)
		if size > sampleBytes {
			break
		}
	}
	return repeats.Learn(docs), nil
}
