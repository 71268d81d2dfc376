package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/testkit"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// onBothEngines runs a test on a store with one kept page and one queued URL.
func onBothEngines(t *testing.T, test func(*testing.T, *Store, Options)) {
	for _, engine := range []string{"sqlite", "postgres"} {
		t.Run(engine, func(t *testing.T) {
			o := Options{Dir: t.TempDir(), Write: true, Create: true}
			if engine == "postgres" {
				o.URL = testkit.Database(t)
			}
			s, err := Open(t.Context(), o)
			check(t, err)
			defer s.Close()
			check(t, s.Write(t.Context(), func(tx *Tx) error {
				u, p := &URL{URL: "http://h/a", Host: HostID("h"), State: model.Kept}, &model.Page{Words: 1}
				tx.URLs.Save(u)
				tx.URLs.Save(&URL{URL: "http://h/b", Host: u.Host, State: model.Queued, Due: true})
				p.ID, p.URLID = tx.Pages.NewID(), u.ID
				tx.Pages.Add(p, Content{Text: Pack(document.Plain("word").Encode()), Links: Pack(nil), Body: Pack([]byte("word")), Terms: "word"})
				return nil
			}))
			test(t, s, o)
		})
	}
}

var errRollBack = errors.New("roll back")

func TestVerifyFindsEachKindOfFault(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *Store, _ Options) {
		for damage, want := range map[string]string{
			`DELETE FROM crashes`: "", `UPDATE urls SET due = FALSE`: "not due", `DELETE FROM hosts`: "no waiting host",
			`DELETE FROM pages`: "lost their page", `DELETE FROM texts`: "lost their text", `DELETE FROM bodies`: "lost their body",
			`UPDATE bodies SET uses = 2`: "belong to no page", `UPDATE pages SET duplicate = TRUE`: "name no kept page",
			`DELETE FROM terms WHERE ` + s.dialect.indexID + ` = 1`: "not in the search index", `UPDATE pages SET words = 0`: "are not kept",
			`UPDATE urls SET state = 'failed' WHERE due`: "the count says", `DELETE FROM changes`: "change log", `UPDATE links SET id = 9`: "links belong",
		} {
			err := s.Write(t.Context(), func(tx *Tx) error {
				tx.exec(damage)
				if faults := strings.Join(tx.Verify(), "; "); !strings.Contains(faults, want) || (faults == "") != (want == "") {
					t.Errorf("%s: got %q", damage, faults)
				}
				return errRollBack
			})
			if !errors.Is(err, errRollBack) {
				t.Error(err)
			}
		}
	})
}

func TestARemovedPageLeavesNoBody(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *Store, _ Options) {
		check(t, s.Write(t.Context(), func(tx *Tx) error {
			p := tx.Pages.OfURL(1)
			before := string(tx.Pages.Body(p))
			if tx.Pages.Remove(p); before != "word" || one[int](tx, `SELECT count(*) FROM bodies`) != 0 || tx.Settling.IsDone() {
				t.Errorf("the body was %q, and must be gone with a mark left", before)
			}
			return nil
		}))
	})
}

func TestAHostHasOneOwner(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *Store, _ Options) {
		check(t, s.Write(t.Context(), func(tx *Tx) error {
			a, b := tx.Workers.Join("a"), tx.Workers.Join("b")
			claims := []int{len(tx.Hosts.Claim(a, 9, false)), len(tx.Hosts.Claim(b, 9, false))}
			tx.Workers.Leave(a, 0)
			if claims = append(claims, len(tx.Hosts.Claim(b, 9, false))); !slices.Equal(claims, []int{1, 0, 1}) || tx.Workers.Renew(a, 0, 0) || !tx.Workers.Renew(b, 0, 0) {
				t.Errorf("got the claims %v", claims)
			}
			return nil
		}))
	})
}

func TestOlderSchemasAreMigratedAndNewerOnesRefused(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *Store, o Options) {
		check(t, s.Close())
		released := migrations
		migrations = append(slices.Clone(released), func(t *Tx) { t.exec(`ALTER TABLE urls ADD note TEXT`) })
		s, err := Open(t.Context(), o)
		check(t, err)
		check(t, s.Read(t.Context(), func(tx *Tx) error {
			if n := one[int](tx, `SELECT count(*) FROM urls WHERE note IS NULL`); n != 2 {
				t.Errorf("%d URLs after the migration", n)
			}
			return nil
		}))
		check(t, s.Close())
		migrations = released
		if _, err := Open(t.Context(), o); err == nil || !strings.Contains(err.Error(), "schema version 4") {
			t.Errorf("got %v", err)
		}
	})
}

func TestAPanicEndsItsTransaction(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *Store, _ Options) {
		for _, transact := range []func(context.Context, func(*Tx) error) error{s.Write, s.Read} {
			func() {
				defer func() { _ = recover() }()
				_ = transact(t.Context(), func(tx *Tx) error {
					tx.Meta.Set("note", "lost")
					for range tx.Reports.URLs("") {
						panic("in the middle of a query")
					}
					return nil
				})
			}()
		}
		check(t, s.Write(t.Context(), func(tx *Tx) error {
			if tx.Meta.Get("note") != "" {
				t.Error("the transaction was committed")
			}
			return nil
		}))
	}) // and Close returns
}

func TestTheChangeLogFollowsTheKeptSet(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *Store, _ Options) {
		second := &model.Page{ID: 2, URLID: 2, Words: 1, Verdict: model.Verdict{Duplicate: true, Other: 1, OtherURLID: 1}}
		promoted := &model.Page{ID: 2, URLID: 2, Words: 1}
		for _, step := range []struct {
			name   string
			change func(*Tx)
			want   []int64 // the ids of URLs
		}{
			{"a copy comes", func(tx *Tx) { tx.Pages.Add(second, Content{Text: Pack(nil)}) }, []int64{2}},
			{"only its scores change", func(tx *Tx) { tx.Pages.SaveVerdict(second, second.Verdict) }, nil},
			{"it is promoted and demoted", func(tx *Tx) {
				tx.Pages.SaveVerdict(promoted, second.Verdict)
				tx.Pages.SaveVerdict(second, promoted.Verdict)
			}, nil},
			{"it is promoted", func(tx *Tx) { tx.Pages.SaveVerdict(promoted, second.Verdict) }, []int64{2}},
			{"a kept page goes", func(tx *Tx) { tx.Pages.Remove(tx.Pages.OfURL(1)) }, []int64{1}},
		} {
			var got []int64
			s.OnChange = func(c Change) { got = append(got, c.urlID) }
			check(t, s.Write(t.Context(), func(tx *Tx) error {
				step.change(tx)
				return nil
			}))
			if !slices.Equal(got, step.want) {
				t.Errorf("%s: got %v, want %v", step.name, got, step.want)
			}
		}
	})
}

func TestPagesShareFewLotsAndASampleSpansMany(t *testing.T) {
	const pages, sample = 100_000, 200
	lots := make([]int64, pages)
	for i := range lots {
		lots[i] = sampleKey(fmt.Sprint("http://h/", i))
	}
	slices.Sort(lots)
	inSample := len(slices.Compact(slices.Clone(lots[:sample])))
	if inAll := len(slices.Compact(lots)); inAll > 80 || inSample < 15 {
		t.Errorf("all pages have %d lots, and a sample has %d", inAll, inSample)
	}
}

func TestLookAlikesAreFoundWithoutReadingAllPages(t *testing.T) {
	s, err := Open(t.Context(), Options{Dir: t.TempDir(), Write: true, Create: true})
	check(t, err)
	defer s.Close()
	check(t, s.Read(t.Context(), func(tx *Tx) error {
		detail := func(step *string) []any { return []any{new(int), new(int), new(int), step} }
		for _, step := range all(tx, detail, `EXPLAIN QUERY PLAN `+lookAlikes) {
			if *step == "SCAN pages" {
				t.Error("the query reads all pages")
			}
		}
		return nil
	}))
}

func TestSettlingCountsAsWriting(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *Store, _ Options) {
		check(t, s.Write(t.Context(), func(tx *Tx) error {
			tx.Settling.SetTurn(1)
			if !s.HasWriter(tx) {
				t.Error("a crawl that is settling would be shown as killed")
			}
			return nil
		}))
	})
}
