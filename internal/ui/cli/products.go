package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/query/products"
)

type productFlags struct {
	format, method *choice
	msmp           products.MSMP
	shares         map[string]*float64 // the parameters that lie between 0 and 1, by flag
	brands, gold   string
	bootstraps     int
	sweep, tune    bool
}

func (a *app) productsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "products [FILE]", Short: "Group the offers of a file or of the crawl by product", Args: cobra.MaximumNArgs(1),
		Example: "  thresh products\n  thresh products offers.csv --method msmp --gold labels.csv --sweep",
	}
	f := &productFlags{format: formatFlag(cmd), msmp: products.DefaultMSMP(), shares: map[string]*float64{}}
	f.method = choiceFlag(cmd, "method", "default", "the matcher", "default", "msmp")
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.gold, "gold", "", "print scores against this `file` of id and cluster")
	flags.IntVar(&f.bootstraps, "bootstraps", 0, "with --gold, draw the products this many times, and also score those left out")
	flags.BoolVar(&f.sweep, "sweep", false, "with --gold and msmp, try each LSH threshold from 0 to 1")
	flags.BoolVar(&f.tune, "tune", false, "with --gold and msmp, pick the best parameters from a grid (over 10 bootstraps by default)")
	for _, p := range []struct {
		name  string
		value *float64
		usage string
	}{
		{"lsh-threshold", &f.msmp.Threshold, "the similarity from which LSH nominates; 0 compares all pairs"},
		{"alpha", &f.msmp.Alpha, "the title cosine that counts as a full match"},
		{"beta", &f.msmp.Beta, "the least title score that counts"},
		{"gamma", &f.msmp.Gamma, "the similarity above which two keys match"},
		{"mu", &f.msmp.Mu, "the weight of the title"},
		{"epsilon", &f.msmp.Epsilon, "the largest distance at which offers merge"},
		{"cosine-weight", &f.msmp.W, "the weight of the cosine in the title score"},
		{"delta", &f.msmp.Delta, "the weight of near model words in the title score"},
	} {
		flags.Float64Var(p.value, p.name, *p.value, "msmp: "+p.usage)
		f.shares[p.name] = p.value
	}
	flags.IntVar(&f.msmp.MaxSignature, "max-signature", f.msmp.MaxSignature, "msmp: the most MinHash rows")
	flags.BoolVar(&f.msmp.DecimalsOnly, "decimals-only", false, "msmp: take only decimal numbers from values")
	flags.StringVar(&f.brands, "brands", "", "msmp: a `file` of brand names (default: from the offers)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := f.check(cmd); err != nil {
			return err
		}
		offers, err := a.offers(cmd.Context(), args)
		if err != nil {
			return err
		}
		if f.gold != "" {
			return a.evaluate(cmd.Context(), f, offers)
		}
		return a.listProducts(f.format, query.GroupOffers(offers, f.match(offers)))
	}
	return cmd
}

func (f *productFlags) check(cmd *cobra.Command) error {
	for _, name := range append(slices.Sorted(maps.Keys(f.shares)), "max-signature", "decimals-only", "brands", "sweep", "tune") {
		if value := f.shares[name]; value != nil && !(*value >= 0 && *value <= 1) {
			return usagef("--%s lies between 0 and 1", name)
		}
		if cmd.Flags().Changed(name) && f.method.value != "msmp" {
			return usagef("--%s needs --method msmp", name)
		}
	}
	switch {
	case f.gold == "" && (f.sweep || f.tune || f.bootstraps != 0):
		return usagef("--sweep, --tune and --bootstraps need --gold")
	case f.bootstraps < 0 || f.msmp.MaxSignature < 1:
		return usagef("--bootstraps and --max-signature are positive")
	case f.brands != "":
		text, err := os.ReadFile(f.brands)
		f.msmp.Brands = strings.FieldsFunc(textfile.Decode(text), func(r rune) bool { return textfile.IsBlank(r) || r == ',' || r == ';' })
		return err
	}
	return nil
}

func (f *productFlags) match(offers []products.Offer) products.Result {
	if f.method.value != "msmp" {
		return products.Match(offers)
	}
	return f.msmp.Match(offers)
}

func readFile[T any](path string, read func(io.Reader) (T, error)) (value T, err error) {
	if path == "-" {
		return read(os.Stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return value, err
	}
	defer file.Close()
	return read(file)
}

func (a *app) warn(err error) { a.log.Warn(err.Error()) }

func (a *app) offers(ctx context.Context, args []string) (offers []products.Offer, err error) {
	if len(args) == 1 {
		offers, err = readFile(args[0], func(r io.Reader) ([]products.Offer, error) { return products.Read(r, args[0], a.warn) })
		if err == nil && len(offers) == 0 {
			err = errors.New(args[0] + " holds no offer")
		}
		return offers, err
	}
	err = a.look(ctx, func(v query.View) error {
		var unread int
		offers, unread = v.Offers()
		if unread > 0 {
			a.log.Warn(plural(unread, "page was", "pages were") + " crawled with store.bodies off, and cannot be read for offers")
		}
		return nil
	})
	return offers, err
}

func (a *app) listProducts(format *choice, found []query.Product) error {
	var rows []query.Offer
	several := 0
	for _, product := range found {
		rows = append(rows, product...)
		if product.Shops() > 1 {
			several++
		}
	}
	a.log.Info(fmt.Sprintf("%s of %s; %d in more than one shop.", plural(len(rows), "offer", "offers"), plural(len(found), "product", "products"), several))
	return list(format, slices.Values(rows), "cluster", "shop", "price", "title", "variant", "why")
}
