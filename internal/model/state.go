package model

import "strconv"

// State is the outcome for a URL.
type State string

// The states. A URL that is kept, duplicate or empty has a page.
const (
	Queued    State = "queued"
	Kept      State = "kept"
	Duplicate State = "duplicate"
	Empty     State = "empty"
	Redirect  State = "redirect"
	Skipped   State = "skipped"
	Failed    State = "failed"
)

// States lists every state.
var States = []State{Queued, Kept, Duplicate, Empty, Redirect, Skipped, Failed}

// HasPage reports whether a URL in this state has a page.
func (s State) HasPage() bool { return s == Kept || s == Duplicate || s == Empty }

// Rule says what skipped a URL, so that it can be queued when that changes.
type Rule int

// The rules. Their values are stored.
const (
	NoRule Rule = iota
	ByScope
	ByRobots
	ByMeta // noindex or nofollow
	ByLearning
	ByBudget
	BySize
	ByAddress
	ByRendering // for want of it; such a URL may have a page, which then lacks what its scripts write
	ByBlockPage // every run asks again
)

// StampKey names the remembered value that holds the settings under which a rule last skipped URLs.
func (r Rule) StampKey() string { return "rule." + strconv.Itoa(int(r)) }
