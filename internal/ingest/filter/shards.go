package filter

import (
	"bytes"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/files/parquetfile"
	"github.com/thresh/thresh/internal/files/remarks"
	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/source/archive"
)

// Shard is a file of records.
type Shard struct {
	Path string // "-" is stdin
	Name string // its path below the folder that all shards have in common
}

// shardName also takes a compression that cannot be read, so that such a shard is an error and no omission.
var shardName = regexp.MustCompile(`(?i)\.(jsonl|ndjson|parquet|pq|json\.\w+)(\.(gz|gzip|zstd?|xz|bz2|lz4|br))?$`)

// Shards lists the files that are named, and those with records in the folders that are, by name. It logs what it leaves out.
func Shards(paths []string, fields archive.Fields, log *slog.Logger) (shards []Shard, err error) {
	said := &remarks.Gatherer{Log: log, Of: "files"}
	defer said.Say()
	var common string
	for _, path := range paths {
		found, folder := []string{path}, filepath.Dir(path)
		if IsFolder(path) {
			folder = path
			found, err = shardsIn(path, fields, func(other string) {
				said.Add(slog.LevelWarn, other, "left out, since it is no file of records")
			})
			if err != nil {
				return nil, err
			}
			if len(found) == 0 {
				return nil, fmt.Errorf("%w %s: the folder has no JSONL or Parquet file", ErrUsage, path)
			}
		}
		for _, file := range found {
			shards = append(shards, Shard{Path: file})
		}
		common = commonFolder(common, absolute(folder))
	}
	for i, shard := range shards {
		shards[i].Name, _ = filepath.Rel(common, absolute(shard.Path)) // On two drives they have none.
	}
	return shards, nil
}

// IsFolder reports whether a path leads to a folder.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return path != "-" && err == nil && info.IsDir()
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

func commonFolder(common, folder string) string {
	if common == "" {
		return folder
	}
	for common != filepath.Dir(common) {
		if below, err := filepath.Rel(common, folder); err == nil && filepath.IsLocal(below) {
			break
		}
		common = filepath.Dir(common)
	}
	return common
}

// shardsIn passes over hidden files, and follows links to files but not to folders.
func shardsIn(folder string, fields archive.Fields, leaveOut func(path string)) (paths []string, err error) {
	root := folder + string(filepath.Separator) // This makes WalkDir follow a link to a folder.
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		isHidden := err == nil && path != root && strings.HasPrefix(entry.Name(), ".")
		switch {
		case isHidden && entry.IsDir():
			return filepath.SkipDir
		case err != nil, isHidden, entry.IsDir():
			return err
		}
		info, err := os.Stat(path)
		if err == nil && info.Mode().IsRegular() && (shardName.MatchString(path) || startsWithRecords(path, fields)) {
			paths = append(paths, path)
		} else {
			leaveOut(path)
		}
		return err
	})
	return paths, err
}

// startsWithRecords tells shards such as part-00000 or train.json from a data set's README and metadata.
func startsWithRecords(path string, fields archive.Fields) bool {
	file, err := os.Open(path)
	if err != nil {
		return true // The fault is reported when it is read.
	}
	defer file.Close()
	content, err := textfile.Decompress(file)
	if err != nil {
		return true
	}
	head, _ := content.Peek(textfile.SampleSize) // A shorter file is no fault.
	line, rest, isWhole := strings.Cut(strings.TrimSpace(textfile.Decode(head)), "\n")
	object, err := textfile.ParseObject([]byte(line))
	if err != nil {
		isCut := !isWhole && len(head) == textfile.SampleSize
		return parquetfile.Is(head) || isCut && bytes.HasPrefix(head, []byte("{"))
	}
	_, err = fields.Text(object)
	return err == nil || rest != ""
}

// warnOfStrays names the shards in an output folder that this run has not written, since they would be taken for filtered.
func warnOfStrays(o Options) {
	written := map[string]bool{absolute(o.Dropped): true}
	for _, shard := range o.Inputs {
		written[absolute(o.Target(shard))] = true
	}
	paths, _ := shardsIn(o.Output, o.Fields, func(string) {}) // The output is whole all the same.
	said := &remarks.Gatherer{Log: o.Log, Of: "files"}
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return written[absolute(path)] }) {
		said.Add(slog.LevelWarn, path, "lies in the output folder, and is not from this run")
	}
	said.Say()
}
