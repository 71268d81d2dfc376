// Thresh crawls sites, keeps one copy of each page, indexes what it keeps, and can show why it
// dropped the rest.
package main

import (
	"os"

	"github.com/thresh/thresh/internal/ui/cli"
)

func main() { os.Exit(cli.Main()) }
