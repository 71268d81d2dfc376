package render

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

const howToGetOne = "install Chromium or Chrome (`apt install chromium`, `brew install --cask google-chrome` or " +
	"`winget install Google.Chrome`), or give the path of its program"

// Find returns the program of the named browser or, with no name, of any that is installed.
func Find(name string) (string, error) {
	if name != "" {
		program, err := exec.LookPath(name)
		if err != nil {
			return "", fmt.Errorf("%s is not a program: %s", name, howToGetOne)
		}
		return program, nil
	}
	for _, place := range usualPlaces() {
		if program, err := exec.LookPath(place); err == nil {
			return program, nil
		}
	}
	return "", errors.New("no browser was found: " + howToGetOne)
}

func usualPlaces() []string {
	places := []string{
		"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chrome-headless-shell",
		"/usr/bin/chromium", "/snap/bin/chromium", "/opt/google/chrome/chrome",
		"/Applications/Chromium.app/Contents/MacOS/Chromium",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	}
	for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
		if folder := os.Getenv(variable); folder != "" {
			places = append(places,
				filepath.Join(folder, "Google", "Chrome", "Application", "chrome.exe"),
				filepath.Join(folder, "Chromium", "Application", "chrome.exe"))
		}
	}
	return places
}
