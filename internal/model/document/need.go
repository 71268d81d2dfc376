package document

// Need says how much of a page seems to be left for a script to write.
type Need uint8

// The needs, in rising order.
const (
	NeedsNothing Need = iota
	NeedsBox          // it has its text, and an empty element that a script may fill
	NeedsMenu         // that element is a menu
	NeedsText         // it has little text, and a place for more
	NeedsAll          // it is a shell: all that it has is navigation and placeholders
)
