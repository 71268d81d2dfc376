package query

import (
	"bufio"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/thresh/thresh/internal/files/outfile"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/query/similar"
	"github.com/thresh/thresh/textproc"
)

// Beyond wholeCorpus kept pages, the search index nominates those that overlap is measured on.
const (
	wholeCorpus = 5000
	nominated   = 2000
)

// Likeness is a kept page's likeness to a query document.
type Likeness struct {
	URL      string   `json:"url"`
	Title    string   `json:"title"`
	Score    float64  `json:"score"`
	Passages []string `json:"passages"` // the longest that both have, for the best pages
}

// Similar ranks the other kept pages by overlap, or with a rank above 0, by LSI.
func (v View) Similar(source *Text, rank, limit int) ([]Likeness, error) {
	const withPassages = 5
	terms := v.analyzer().AppendTerms(nil, source.Text())
	if len(terms) == 0 {
		return nil, fmt.Errorf("%s has no text", source.URL)
	}
	var scores []similar.Score
	if rank == 0 {
		scores = similar.ByOverlap(terms, v.candidates(terms))
	} else {
		model, err := v.model(rank)
		if err != nil {
			return nil, err
		}
		scores = model.Rank(terms)
	}
	var rows []Likeness
	for _, s := range scores {
		for _, p := range v.tx.Pages.Get(s.ID) {
			if p.URL == source.URL {
				continue
			}
			row := Likeness{URL: p.URL, Title: p.Title, Score: score(s.Value), Passages: []string{}}
			if len(rows) < withPassages {
				row.Passages = v.sharedPassages(terms, p)
			}
			rows = append(rows, row)
		}
		if len(rows) == limit {
			break
		}
	}
	return rows, nil
}

// sharedPassages returns the longest stretches of a page that the terms have too.
func (v View) sharedPassages(terms []*textproc.Term, p *model.Page) []string {
	const most = 3
	passages := []string{}
	doc, err := v.tx.Pages.Document(p.ID)
	if err != nil {
		return passages
	}
	text := doc.Text()
	tokens := v.analyzer().Tokens(text)
	for _, span := range similar.Passages(terms, tokens, most) {
		first, last := tokens[span[0]], tokens[span[1]-1]
		passages = append(passages, document.Clean(text[first.Start:last.End]))
	}
	return passages
}

func (v View) emit(p *model.Page, yield func(int64, []*textproc.Term) bool) bool {
	doc, err := v.tx.Pages.Document(p.ID)
	return err == nil && yield(p.ID, v.analyzer().AppendTerms(nil, doc.Text()))
}

func (v View) everyKept(yield func(int64, []*textproc.Term) bool) {
	v.tx.Pages.Each(func(p *model.Page) bool { return v.emit(p, yield) }, model.Kept)
}

func (v View) candidates(terms []*textproc.Term) similar.Corpus {
	const most = 200
	var phrases []phrase
	for i := 1; i < len(terms); i++ {
		if !terms[i-1].Stop && !terms[i].Stop {
			phrases = append(phrases, phrase{words: terms[i-1 : i+1]})
		}
	}
	if v.Count(model.Kept) <= wholeCorpus || len(phrases) == 0 {
		return v.everyKept
	}
	var sample []phrase
	for chunk := range slices.Chunk(phrases, (len(phrases)+most-1)/most) {
		sample = append(sample, chunk[0])
	}
	var ids []int64
	for _, m := range v.best(v.withAll(question{all: [][]phrase{sample}}), nominated) {
		ids = append(ids, m.id)
	}
	return func(yield func(int64, []*textproc.Term) bool) {
		for _, p := range v.tx.Pages.Get(ids...) {
			if !v.emit(p, yield) {
				return
			}
		}
	}
}

// model returns the LSI model from its file, or builds it when the kept pages have changed.
func (v View) model(rank int) (*similar.Model, error) {
	dir := v.Config.Store.Data
	if cache, err := os.UserCacheDir(); err == nil && v.store.Shared() {
		dir = filepath.Join(cache, "thresh")
	}
	path := filepath.Join(dir, fmt.Sprintf("lsi-%d.model", rank))
	edition := v.tx.Meta.Edition()
	if model := load(path, edition); model != nil {
		return model, nil
	}
	v.log.Info(fmt.Sprintf("building the LSI model of %d pages", v.Count(model.Kept)))
	model, err := similar.NewModel(v.everyKept, rank)
	if err = errors.Join(err, v.tx.Err()); err != nil {
		return nil, err
	}
	if err := save(path, edition, model); err != nil {
		v.log.Warn("the model was not kept: " + err.Error())
	}
	return model, nil
}

func save(path, edition string, model *similar.Model) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := outfile.Create(path)
	if err != nil {
		return err
	}
	defer file.Discard()
	out := gob.NewEncoder(file)
	if err := errors.Join(out.Encode(edition), out.Encode(model)); err != nil {
		return err
	}
	return file.Commit()
}

// load returns the saved model, or nil if it is missing, damaged or of another edition of the store.
func load(path, edition string) *similar.Model {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	in := gob.NewDecoder(bufio.NewReader(file))
	var saved string
	if err := in.Decode(&saved); err != nil || saved != edition {
		return nil
	}
	var model similar.Model
	if err := in.Decode(&model); err != nil {
		return nil
	}
	return &model
}
