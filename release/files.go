package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"

	"github.com/thresh/thresh/internal/ui/cli"
)

// writeManual writes all that goes beside the program: the docs, examples, man pages and shell completions.
func writeManual(folder, version string) error {
	root := cli.Commands()
	root.DisableAutoGenTag = true
	man, completions := filepath.Join(folder, "man"), filepath.Join(folder, "completions")
	return errors.Join(
		os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs")),
		os.CopyFS(filepath.Join(folder, "examples"), os.DirFS("examples")),
		copyFile(folder, "README.md"),
		copyFile(folder, "CHANGELOG.md"),
		copyFile(folder, "CONTRIBUTING.md"),
		copyFile(folder, "LICENSE"),
		os.MkdirAll(man, 0o755),
		writeManPages(man, root, version),
		os.MkdirAll(completions, 0o755),
		root.GenBashCompletionFileV2(filepath.Join(completions, "thresh.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "_thresh")),
		root.GenFishCompletionFile(filepath.Join(completions, "thresh.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(completions, "thresh.ps1")),
	)
}

func copyFile(folder, name string) error {
	content, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, name), content, 0o644)
}

// writeManPages writes that of a command, and those of all commands below it.
func writeManPages(folder string, cmd *cobra.Command, version string) error {
	var page bytes.Buffer
	packer := gzip.NewWriter(&page)
	header := &doc.GenManHeader{Section: "1", Source: "thresh " + version, Manual: "thresh manual"}
	name := strings.ReplaceAll(cmd.CommandPath(), " ", "-") + ".1.gz"
	err := errors.Join(doc.GenMan(cmd, header, packer), packer.Close(), os.WriteFile(filepath.Join(folder, name), page.Bytes(), 0o644))
	for _, below := range cmd.Commands() {
		err = errors.Join(err, writeManPages(folder, below, version))
	}
	return err
}

func writeZip(path string, files fs.FS) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	return errors.Join(archive.AddFS(files), archive.Close(), file.Close())
}

func writeTarball(path string, files fs.FS) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	packer := gzip.NewWriter(file)
	archive := tar.NewWriter(packer)
	return errors.Join(archive.AddFS(files), archive.Close(), packer.Close(), file.Close())
}
