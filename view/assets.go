package view

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strings"
)

const maxSprites = 256

// assets is what the page is told of [Extension.Assets]. Each file is given by its path in that folder.
type assets struct {
	theme
	Icon    string            `json:"icon"`
	Style   string            `json:"style"`
	Sprites map[string]sprite `json:"sprites"`
	Icons   map[string]sprite `json:"icons"`

	files fs.FS
}

// sprite is one or two images. The team layer lies on top, and is multiplied by a faction's colour.
type sprite struct {
	Plain string `json:"plain"`
	Team  string `json:"team"`
}

// CheckAssets says what is wrong with a folder for [Extension.Assets], as serving a page would. It is for a game's tests.
func CheckAssets(files fs.FS) error {
	_, err := loadAssets(files)
	return err
}

// loadAssets takes nil for none.
func loadAssets(files fs.FS) (a assets, err error) {
	a = assets{theme: defaultTheme(), files: files}
	if files == nil {
		return a, nil
	}
	var top map[string]sprite
	if top, err = imagesIn(files, "."); err == nil {
		a.Sprites, err = imagesIn(files, "sprites")
	}
	if err == nil {
		a.Icons, err = imagesIn(files, "icons")
	}
	if err == nil {
		err = a.theme.read(files)
	}
	if _, err := fs.Stat(files, "style.css"); err == nil {
		a.Style = "style.css"
	}
	switch a.Icon = top["icon"].Plain; {
	case err != nil:
	case len(a.Sprites) > maxSprites:
		err = fmt.Errorf("there are %d sprites, and the limit is %d", len(a.Sprites), maxSprites)
	case a.Icon+a.Style == "" && len(a.Sprites)+len(a.Icons) == 0 && !a.found:
		err = fmt.Errorf("the folder has none of %s, icon.png, style.css, sprites and icons; for one that is embedded, use fs.Sub", themeFile)
	}
	if err != nil {
		return a, fmt.Errorf("bad assets: %w", err)
	}
	return a, nil
}

// imagesIn lists a folder's images by name. Other files, such as an artist's sources, are left alone.
func imagesIn(files fs.FS, dir string) (map[string]sprite, error) {
	entries, err := fs.ReadDir(files, dir)
	if errors.Is(err, fs.ErrNotExist) && dir != "." {
		return nil, nil
	}
	images := map[string]sprite{}
	for _, entry := range entries {
		file, ext := path.Join(dir, entry.Name()), path.Ext(entry.Name())
		if strings.HasPrefix(entry.Name(), ".") || !slices.Contains([]string{".png", ".svg", ".webp", ".jpg", ".jpeg"}, strings.ToLower(ext)) {
			continue
		}
		name, team := strings.CutSuffix(strings.TrimSuffix(entry.Name(), ext), ".team")
		s := images[name]
		layer := &s.Plain
		if team {
			layer = &s.Team
		}
		if *layer != "" {
			return nil, fmt.Errorf("%s and %s are the same image: keep one", *layer, file)
		}
		*layer = file
		images[name] = s
	}
	return images, err
}

// routes serves the page's own files and the assets.
func (a *assets) routes() *http.ServeMux {
	routes := http.NewServeMux()
	routes.Handle("GET /", pageFiles())
	routes.HandleFunc("GET /assets.json", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(a) // the tab may have gone
	})
	if a.files != nil {
		routes.Handle("GET /assets/", http.StripPrefix("/assets", http.FileServerFS(a.files)))
	}
	return routes
}
