package workspace

// ReadUnindexed reads a Tua or Lua file of the project that lies outside its source roots. It returns nil unless the
// scan saw the file, and neither skipped nor ignored it.
func (w *Workspace) ReadUnindexed(project *Project, name string) *File {
	if project.Unusable || !project.IsCode(name) || !project.Exists(name) || project.Ignored(name) || project.Skipped(name) != "" {
		return nil
	}
	root, err := w.openRoot()
	if err != nil {
		return &File{Path: name, Fault: cause(err)}
	}
	defer release(root)
	return readFile(root, name, name, maxSourceBytes, nil).File
}
