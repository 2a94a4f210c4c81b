package api

import (
	"context"

	"tua/analysis"
)

// fileParams is embedded in the params of a method about one file.
type fileParams struct {
	Path string `json:"path" jsonschema:"A Tua or Lua file, absolute or relative to the workspace."`
}

type setOverlayParams struct {
	fileParams
	Source string `json:"source" jsonschema:"The whole text of the file."`
}

type overlayResult struct {
	Path    string `json:"path"`
	Overlay bool   `json:"overlay"`
	revision
}

// Edits are never cancelled, since the requests queued behind one count on it.

var setOverlayMethod = method[setOverlayParams, overlayResult]{
	name:      "setOverlay",
	immediate: true,
	run: func(c *call, params setOverlayParams) (overlayResult, error) {
		snapshot, err := c.session.host.SetOverlay(context.WithoutCancel(c.ctx), params.Path, params.Source)
		if err != nil {
			return overlayResult{}, err
		}
		return edited(snapshot, params.Path, true)
	},
}

var clearOverlayMethod = method[fileParams, overlayResult]{
	name:      "clearOverlay",
	immediate: true,
	run: func(c *call, params fileParams) (overlayResult, error) {
		snapshot, err := c.session.host.ClearOverlay(context.WithoutCancel(c.ctx), params.Path)
		if err != nil {
			return overlayResult{}, err
		}
		return edited(snapshot, params.Path, false)
	},
}

func edited(snapshot *analysis.Snapshot, path string, overlay bool) (overlayResult, error) {
	relative, err := snapshot.Rel(path)
	return overlayResult{Path: snapshot.Abs(relative), Overlay: overlay, revision: revision{snapshot.Revision()}}, err
}
