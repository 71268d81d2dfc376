package web

import (
	"cmp"
	"errors"
	"slices"

	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/store"
)

// causeRow is a cause, and whether it is in the block of config.
type causeRow struct {
	query.Cause
	ID       string
	IsChosen bool
}

// causesHead is the config for the chosen causes of all screens.
type causesHead struct {
	query.ConfigBlock
	Flags     string // for the commands that apply it
	Page      string
	Elsewhere []causeRow // the causes of other screens that the user has ticked or unticked
}

// choose ticks the causes that cost no kept page. Among those that the form has shown, it ticks the ones that came back ticked.
func choose(v query.View, causes []query.Cause, shown, ticked []string) (rows []causeRow, block query.ConfigBlock) {
	var chosen []query.Cause
	for _, c := range causes {
		row := causeRow{Cause: c, ID: fingerprint(c.What + c.Pattern), IsChosen: c.IsFree()}
		if slices.Contains(shown, row.ID) {
			row.IsChosen = slices.Contains(ticked, row.ID)
		}
		if row.IsChosen {
			chosen = append(chosen, c)
		}
		rows = append(rows, row)
	}
	return rows, v.ConfigBlock(chosen)
}

func allCauses(r *request) ([]query.Cause, error) {
	return r.server.causes.get(r, func(v query.View) []query.Cause { return v.Causes(query.Filter{}) })
}

func showCauses(r *request) (paged[causeRow, causesHead], error) {
	all, err := allCauses(r)
	rows, block := choose(r.view, all, r.params["shown"], r.params["use"])
	head := causesHead{ConfigBlock: block, Flags: r.server.flags, Page: r.params.Get("page")}
	for i, row := range rows {
		if isHere := r.offset <= i && i < r.offset+pageSize; !isHere && row.IsChosen != row.IsFree() {
			head.Elsewhere = append(head.Elsewhere, row)
		}
	}
	return screenOf(r, head, rows), err
}

type causeHead struct {
	Cause  query.Cause
	Config causesHead
}

func showCause(r *request) (p paged[*store.Copy, causeHead], err error) {
	all, err := allCauses(r)
	for _, c := range all {
		if c.What == r.params.Get("cause") && c.Pattern == r.params.Get("pattern") {
			config := causesHead{ConfigBlock: r.view.ConfigBlock([]query.Cause{c}), Flags: r.server.flags}
			return screenOf(r, causeHead{Cause: c, Config: config}, c.Members), nil
		}
	}
	return p, cmp.Or[error](err, notFound{errors.New("no duplicate has this cause any more")})
}
