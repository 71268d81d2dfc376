package cli

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/thresh/thresh/internal/ingest/filter"
)

// findFiles works out which files a filter reads, and whether it writes a folder.
func (a *app) findFiles(o *filter.Options, paths, against []string) (err error) {
	named := slices.Concat(paths, against)
	if err := mustExist(named); err != nil {
		return err
	}
	if first := slices.Index(named, "-"); first >= 0 && slices.Contains(named[first+1:], "-") {
		return usagef("stdin can be read only once")
	}
	o.ToFolder = isFolderName(o.Output, slices.ContainsFunc(paths, filter.IsFolder))
	if o.Inputs, err = filter.Shards(paths, o.Fields, a.log); err != nil {
		return err
	}
	if len(o.AgainstFields) == 0 {
		o.AgainstFields = o.Fields
	}
	if o.Against, err = filter.Shards(against, o.AgainstFields, a.log); err != nil {
		return err
	}
	outputs, err := outputsOf(*o)
	if err != nil {
		return err
	}
	for _, folder := range slices.DeleteFunc(named, func(path string) bool { return !filter.IsFolder(path) }) {
		if i := slices.IndexFunc(outputs, func(out namedFile) bool { return liesIn(out.path, folder) }); i >= 0 {
			return usagef("%s %s lies in %s, which this command reads: choose another place", outputs[i].flag, outputs[i].path, folder)
		}
	}
	return a.checkFiles(slices.Concat(o.Inputs, o.Against), outputs)
}

// isFolderName reports whether --output names a folder. One that is to be made ends in a slash, or has
// no extension while a folder is read.
func isFolderName(output string, readsFolder bool) bool {
	if output == "" || output == "-" {
		return false
	}
	isBare := filepath.Ext(output) == "" && !exists(output)
	return filter.IsFolder(output) || os.IsPathSeparator(output[len(output)-1]) || readsFolder && isBare
}

// namedFile is a file, with the flag that asks for it.
type namedFile struct{ flag, path string }

// outputsOf lists the files that a filter writes, and refuses two in one place.
func outputsOf(o filter.Options) (outputs []namedFile, err error) {
	isTaken := map[string]bool{}
	for _, shard := range o.Inputs {
		target := o.Target(shard)
		switch {
		case o.ToFolder && shard.Path == "-":
			return nil, usagef("stdin has no name to take in the folder %s: name a file with --output", o.Output)
		case o.ToFolder && shard.Name == "":
			return nil, usagef("%s has no folder in common with the other inputs", shard.Path)
		case o.ToFolder && isTaken[target]:
			return nil, usagef("%s is named twice", shard.Path)
		case o.Dropped != "" && samePlace(o.Dropped, target):
			return nil, usagef("--dropped %s is where the records go: choose another name", o.Dropped)
		case !isTaken[target]:
			isTaken[target] = true
			outputs = append(outputs, namedFile{"--output", target})
		}
	}
	return append(outputs, namedFile{"--dropped", o.Dropped}), nil
}

// liesIn reports whether a file, which need not exist, is somewhere below a folder.
func liesIn(path, folder string) bool {
	if path == "" || path == "-" {
		return false
	}
	path, _ = filepath.Abs(path) // Without a working folder, it is found in none.
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if isSameFile(filepath.Dir(path), folder) {
			return true
		}
	}
	return false
}

// checkFiles sees to it that no file of a filter is both read and written, also by the shell's < and >>.
func (a *app) checkFiles(inputs []filter.Shard, outputs []namedFile) error {
	bySize := map[int64][]string{} // Thousands of shards need not be compared each with each.
	readsStdin := false
	for _, shard := range inputs {
		if isOpenAs(os.Stdout, shard.Path) {
			return usagef("%s is both read and written: send the records to another file", shard.Path)
		}
		readsStdin = readsStdin || shard.Path == "-"
		if info, err := os.Stat(shard.Path); err == nil {
			bySize[info.Size()] = append(bySize[info.Size()], shard.Path)
		}
	}
	for _, out := range outputs {
		if readsStdin && isOpenAs(os.Stdin, out.path) {
			return usagef("%s is stdin, which this command reads: choose another name", out.path)
		}
		var alike []string
		if info, err := os.Stat(out.path); err == nil {
			alike = bySize[info.Size()]
		}
		if err := a.checkOutput(out.flag, out.path, alike...); err != nil {
			return err
		}
	}
	return nil
}

func samePlace(path, output string) bool {
	if output == "" || output == "-" {
		return path == "-" || isOpenAs(os.Stdout, path)
	}
	return filepath.Base(path) == filepath.Base(output) && isSameFile(filepath.Dir(path), filepath.Dir(output)) || isSameFile(path, output)
}

func isOpenAs(file *os.File, path string) bool {
	open, errOpen := file.Stat()
	named, errNamed := os.Stat(path)
	return errOpen == nil && errNamed == nil && open.Mode().IsRegular() && os.SameFile(open, named)
}
