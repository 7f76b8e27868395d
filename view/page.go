package view

import (
	"embed"
	"io/fs"
	"net/http"
)

//go:embed page
var page embed.FS

func pageFiles() http.Handler {
	files, err := fs.Sub(page, "page")
	if err != nil {
		panic(err) // the name is a valid constant
	}
	return http.FileServerFS(files)
}
