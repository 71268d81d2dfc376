//go:build linux

package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

var packageFolder = flag.String("packages", "", "where quality finds each Debian package unpacked under its name, or else downloads it (default: in the user's cache folder)")

// manual is the HTML in one of Debian's documentation packages.
type manual struct {
	name    string
	pkg     string
	folder  string // below /usr/share
	seeds   string // a pattern of files below the folder; "" is index.html
	content string // selects the element in which the generator puts a page's content; "" where there is none
	locale  string // the folder of the original, in a manual with translations

	// versions has the version numbers that stand for %d in pkg and folder, to be served side by side.
	versions []int
}

// developedOn has the manuals whose errors were read while the rules were written.
var developedOn = []manual{
	{name: "python", pkg: "python3.11-doc", folder: "doc/python3.11/html", content: "[role=main]"},
	{name: "postgresql", pkg: "postgresql-doc-15", folder: "doc/postgresql-doc-15/html", content: "body > .sect1, body > .refentry"},
	{name: "sqlite", pkg: "sqlite3-doc", folder: "doc/sqlite3"},
	{name: "git", pkg: "git-doc", folder: "doc/git-doc", content: "#content"},
	{name: "cppreference", pkg: "cppreference-doc-en-html", folder: "cppreference/doc/html", seeds: "en/index.html"},
	{name: "commons-lang", pkg: "libcommons-lang3-java-doc", folder: "doc/libcommons-lang3-java/api", content: "main"},
	{name: "eigen", pkg: "libeigen3-doc", folder: "doc/libeigen3-dev/html", content: "div.contents"},
	{name: "django", pkg: "python-django-doc", folder: "doc/python-django-doc/html", content: "#yui-main"},
	{name: "gtk", pkg: "libgtk-4-doc", folder: "doc/libgtk-4-doc", seeds: "g[dt]k4/*.html", content: "#main"},
	{name: "cmake", pkg: "cmake-doc", folder: "doc/cmake-data/html", content: "[role=main]"},
	{name: "clang", pkg: "clang-%d-doc", folder: "doc/clang-%d/html", seeds: "*/index.html", content: "[role=main]", versions: []int{14, 15, 16, 19}},
	{name: "handbook", pkg: "debian-handbook", folder: "doc/debian-handbook/html", seeds: "*/index.html", locale: "en-US"},
}

// keptAside has manuals that no rule or number was chosen on. One whose errors lead to a change moves
// to the list above. They are made by gtk-doc, Haddock, Texinfo, MkDocs, Doxygen and Javadoc.
var keptAside = []manual{
	{name: "glib", pkg: "libglib2.0-doc", folder: "gtk-doc/html", seeds: "*/index.html", content: "div.refentry"},
	{name: "lens", pkg: "libghc-lens-doc", folder: "doc/libghc-lens-doc/html", content: "#interface"},
	{name: "octave", pkg: "octave-doc", folder: "doc/octave/octave.html", content: "div.section, div.subsection, div.subsubsection"},
	{name: "mkdocs", pkg: "mkdocs-doc", folder: "doc/mkdocs/html", content: "[role=main]"},
	{name: "xerces", pkg: "libxerces-c-doc", folder: "doc/libxerces-c-doc/html/apiDocs-3", seeds: "*.html", content: "div.contents"},
	{name: "jsoup", pkg: "libjsoup-java-doc", folder: "doc/libjsoup-java/api", content: "main"},
}

// root returns the folder to serve. Versions are in folders named by their numbers.
func (m manual) root() (string, error) {
	if len(m.versions) == 0 {
		return unpacked(m.pkg, m.folder)
	}
	root := must(os.MkdirTemp(scratch, m.name))
	for _, version := range m.versions {
		folder, err := unpacked(fmt.Sprintf(m.pkg, version), fmt.Sprintf(m.folder, version))
		if err != nil {
			return "", err
		}
		check(os.Symlink(folder, filepath.Join(root, fmt.Sprint(version))))
	}
	return root, nil
}

// unpacked returns the path of a folder in a package, which it downloads the first time.
func unpacked(pkg, folder string) (string, error) {
	cache := *packageFolder
	if cache == "" {
		cache = filepath.Join(must(os.UserCacheDir()), "thresh-bench")
	}
	home := must(filepath.Abs(filepath.Join(cache, pkg)))
	if _, err := os.Stat(home); err != nil {
		if err := download(pkg, home); err != nil {
			return "", err
		}
	}
	path := filepath.Join(home, "usr/share", folder)
	_, err := os.Stat(path)
	return path, err
}

// download unpacks beside home and then renames, so that an interrupted run leaves no half of a package.
func download(pkg, home string) error {
	check(os.MkdirAll(filepath.Dir(home), 0o755))
	work := must(os.MkdirTemp(filepath.Dir(home), "download-"))
	defer os.RemoveAll(work)
	get := exec.Command("apt-get", "download", pkg)
	get.Dir = work
	if out, err := get.CombinedOutput(); err != nil {
		return fmt.Errorf("apt-get download %s: %w: %s", pkg, err, out)
	}
	files := filepath.Join(work, "files")
	for _, deb := range must(filepath.Glob(filepath.Join(work, "*.deb"))) {
		if out, err := exec.Command("dpkg-deb", "-x", deb, files).CombinedOutput(); err != nil {
			return fmt.Errorf("unpack %s: %w: %s", pkg, err, out)
		}
	}
	return os.Rename(files, home)
}
