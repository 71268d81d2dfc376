// Release builds the archives and Debian packages of one version into dist, with their checksums.
// Run it at the root of a checkout:
//
//	go run ./release VERSION [OS/ARCH...]
package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

const (
	dist = "dist"
	nfpm = "github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.48.0"
)

var (
	allTargets  = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64"}
	versionForm = regexp.MustCompile(`^v?\d+\.\d+\.\d+(-[0-9A-Za-z.]+)?$`)
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) == 0 || !versionForm.MatchString(args[0]) {
		return errors.New("give a version such as 1.2.0, and optionally targets such as linux/amd64")
	}
	version, targets := strings.TrimPrefix(args[0], "v"), args[1:]
	if len(targets) == 0 {
		targets = allTargets
	}
	if err := os.MkdirAll(dist, 0o755); err != nil {
		return err
	}
	var sums strings.Builder
	for _, target := range targets {
		system, arch, _ := strings.Cut(target, "/")
		files, err := build{version: version, system: system, arch: arch}.pack()
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		for _, file := range files {
			content, err := os.ReadFile(file)
			if err != nil {
				return err
			}
			fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(content), filepath.Base(file))
			fmt.Println(file)
		}
	}
	return os.WriteFile(filepath.Join(dist, "SHA256SUMS"), []byte(sums.String()), 0o644)
}

// build is one version for one target.
type build struct{ version, system, arch string }

// pack returns the files that it has made in dist.
func (b build) pack() (files []string, err error) {
	stage, err := os.MkdirTemp("", "thresh-release")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(stage)) }()
	name := fmt.Sprintf("thresh_%s_%s_%s", b.version, b.system, b.arch)
	folder := filepath.Join(stage, name)
	if err := errors.Join(b.compile(folder), writeManual(folder, b.version)); err != nil {
		return nil, err
	}
	path := filepath.Join(dist, name)
	switch b.system {
	case "windows":
		return []string{path + ".zip"}, writeZip(path+".zip", os.DirFS(stage))
	case "linux":
		settings := []string{"STAGE=" + folder, "VERSION=" + b.version, "ARCH=" + b.arch}
		files = []string{path + ".deb"}
		err = runGo(settings, "run", nfpm, "package", "--config", "release/nfpm.yaml", "--target", path+".deb")
	}
	return append(files, path+".tar.gz"), errors.Join(err, writeTarball(path+".tar.gz", os.DirFS(stage)))
}

func (b build) compile(folder string) error {
	flags := "-s -w -X github.com/thresh/thresh/internal/model/version.released=" + b.version
	return runGo([]string{"CGO_ENABLED=0", "GOOS=" + b.system, "GOARCH=" + b.arch},
		"build", "-trimpath", "-ldflags", flags, "-o", folder+string(filepath.Separator), "./cmd/thresh")
}

func runGo(env []string, args ...string) error {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), env...)
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("go %s: %w\n%s", args[0], err, output)
	}
	return nil
}
