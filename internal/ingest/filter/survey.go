package filter

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/source/archive"
)

// addAll makes the first pass. The test records come first, and so count as earlier than all others.
func (c *corpus) addAll(o Options) (tests, inputs []*input, err error) {
	c.meter.begin(Reading, sizeOfFiles(slices.Concat(o.Against, o.Inputs)))
	if err := c.addSet(o.Against, &survey{fields: o.AgainstFields, isTest: true}, o.Stdin); err != nil {
		return nil, nil, err
	}
	if len(o.Against) > 0 && len(c.tickets) == 0 {
		return nil, nil, fmt.Errorf("%w against %s: it has no records", ErrUsage, c.inputs[0].name)
	}
	if err := c.addSet(o.Inputs, &survey{fields: o.Fields}, o.Stdin); err != nil {
		return nil, nil, err
	}
	return c.inputs[:len(o.Against)], c.inputs[len(o.Against):], nil
}

// survey is the first pass over the files that share their fields.
type survey struct {
	fields archive.Fields
	isTest bool

	unseen archive.Fields  // no record has had them so far
	sample textfile.Object // the first record with a text
}

// addSet refuses a field that no record has. Were it misspelt, records that differ only there would pass for copies.
func (c *corpus) addSet(shards []Shard, s *survey, stdin io.Reader) error {
	s.unseen = slices.Clone(s.fields)
	for _, shard := range shards {
		in := &input{shard: shard, name: shard.Path, fields: s.fields, isTest: s.isTest, firstID: 1}
		if shard.Path == "-" {
			in.name = "stdin"
		}
		if len(c.inputs) > 0 {
			last := c.inputs[len(c.inputs)-1]
			in.firstID = last.firstID + int64(last.count())
		}
		c.inputs = append(c.inputs, in)
		done := c.meter.Done
		err := in.open(stdin, c.meter)
		if err == nil {
			err = c.scan(in, s, done)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", in.name, err)
		}
	}
	if len(s.unseen) == 0 || s.sample == nil {
		return nil
	}
	return refusal(withFlag(s.unseen.Refuse(s.sample), s.isTest))
}

func refusal(fault error) error {
	if _, isRecord := errors.AsType[*archive.NoTextError](fault); !isRecord {
		return fmt.Errorf("it is neither Parquet nor JSON Lines, with one whole object on each line: %w", fault)
	}
	return fmt.Errorf("%w: %w", ErrUsage, fault)
}

// see notes which fields a record has.
func (s *survey) see(r *record, line []byte) {
	s.unseen = slices.DeleteFunc(s.unseen, func(field string) bool { return !slices.Contains(r.text.Absent, field) })
	if len(s.unseen) > 0 && s.sample == nil {
		s.sample, _ = objectIn(slices.Clone(line)) // It has just been parsed.
	}
}

// scan gives each record a ticket. It refuses a file in which none has a text, without reading far.
func (c *corpus) scan(in *input, s *survey, doneBefore int64) error {
	const patience = 10_000 // lines
	var fault error
	hasText := false
	size := sizeOfFiles([]Shard{in.shard})
	err := in.scan(archive.LineLimit(c.limit), func(line int, text []byte) error {
		r, err := in.parse(text)
		_, lacksText := errors.AsType[*archive.NoTextError](err)
		switch {
		case r != nil:
			hasText = true
			s.see(r, text)
			c.tickets = append(c.tickets, ticket{site: r.site(), key: r.key(), id: in.firstID + int64(line)})
		case fault == nil, lacksText && line < patience && !hasText:
			fault = cmp.Or(err, fault)
		}
		if line >= patience && !hasText && fault != nil {
			return refusal(fault)
		}
		if line%batchLines == 0 { // A file that was set aside has been counted then.
			c.meter.reach(doneBefore + min(size, in.ends[line]))
		}
		return c.ctx.Err()
	})
	c.meter.reach(doneBefore + size)
	if err == nil && !hasText && fault != nil {
		return refusal(fault)
	}
	return err
}
