package query

import (
	"slices"
	"strconv"
	"strings"
)

// The keys of the scope that stop copies.
const (
	excludeKey      = "exclude"
	ignoreParamsKey = "ignore_params"
)

// ConfigBlock is the config that stops the copies of some causes.
type ConfigBlock struct {
	YAML           string // "" if no cause has a remedy
	Causes, Copies int
	Costs          int  // kept pages at most, since two causes may cost the same one
	Excludes       bool // so `thresh prune` has stored pages to remove
	InConfig       bool // the config has all of it already
}

// IsFree reports whether the config can stop a cause at no cost in kept pages.
func (c Cause) IsFree() bool { return c.Config != "" && c.Costs == 0 }

// ConfigBlock joins the remedies of some causes with what the config has. The block is a YAML document of
// its own, so it is valid at the end of any config file, also of one that has these keys or an earlier block.
func (v View) ConfigBlock(chosen []Cause) ConfigBlock {
	b := ConfigBlock{InConfig: true}
	added := map[string][]string{}
	for _, c := range chosen {
		if c.Config != "" {
			added[c.Key] = append(added[c.Key], c.Items...)
			b.Causes++
			b.Copies += c.Copies
			b.Costs += c.Costs
			b.InConfig = b.InConfig && c.InConfig
		}
	}
	if b.Causes == 0 {
		return ConfigBlock{}
	}
	lines := []string{"---", "scope:"}
	for _, key := range []string{excludeKey, ignoreParamsKey} {
		if len(added[key]) > 0 {
			lines = append(lines, "  "+key+":")
			for _, item := range quotedUnion(v.configured(key), added[key]) {
				lines = append(lines, "    - "+item)
			}
		}
	}
	b.YAML = strings.Join(lines, "\n") + "\n"
	b.Excludes = len(added[excludeKey]) > 0
	return b
}

func (v View) configured(key string) []string {
	if key == excludeKey {
		return v.Config.Scope.Exclude
	}
	return v.Config.Scope.IgnoreParams
}

// setRemedy gives a cause its line for the config. With its dots, that may follow a section named scope.
func (v View) setRemedy(c *Cause, r remedy) {
	has := v.configured(r.key)
	c.Key, c.Items, c.Stops, c.Costs = r.key, r.items, r.stops, r.costs
	c.Config = "scope." + r.key + ": [" + strings.Join(quotedUnion(has, r.items), ", ") + "]"
	c.InConfig = !slices.ContainsFunc(r.items, func(item string) bool { return !slices.Contains(has, item) })
}

// quotedUnion returns the items of two lists, each once, as YAML strings.
func quotedUnion(has, more []string) (quoted []string) {
	seen := map[string]bool{}
	for _, item := range slices.Concat(has, more) {
		if !seen[item] {
			seen[item] = true
			quoted = append(quoted, strconv.Quote(item))
		}
	}
	return quoted
}
