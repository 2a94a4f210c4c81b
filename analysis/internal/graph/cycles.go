package graph

import (
	"slices"
	"sync"

	"tua/analysis/internal/modules"
)

// cycles finds the strongly connected components of the module graph with Tarjan's algorithm. It starts only from the
// files that are asked about, so an edit costs what its file can reach and no more, and it keeps its own stack, so a
// chain of any depth is fine.
type cycles struct {
	files    table[contribution]
	resolver *modules.Resolver

	mu       sync.Mutex
	vertices map[string]*vertex

	loadOnce  sync.Once
	reentered map[string]loadCycle
}

// vertex is immutable once its component is set.
type vertex struct {
	path      string
	targets   []*vertex
	component *component
	// firstLoads gives, for each file that this one loads, the index of the first require that does.
	firstLoads map[string]int

	number, low int // zero until visited
	next        int // of targets, to be followed
}

type component struct {
	cyclic bool
	height int // above that of every other component that it reaches
}

func (c *cycles) vertex(path string) *vertex {
	c.mu.Lock()
	defer c.mu.Unlock()
	v := c.find(path)
	if v.component == nil {
		c.explore(v)
	}
	return v
}

func (c *cycles) find(path string) *vertex {
	v := c.vertices[path]
	if v == nil {
		if c.vertices == nil {
			c.vertices = map[string]*vertex{}
		}
		v = &vertex{path: path}
		c.vertices[path] = v
	}
	return v
}

func (c *cycles) explore(start *vertex) {
	var open, trail []*vertex
	count := 0
	enter := func(v *vertex) {
		count++
		v.number, v.low = count, count
		for _, e := range c.files.get(v.path).edges {
			if path := c.resolver.Resolve(e.Request).Path; c.files.get(path) != nil {
				v.targets = append(v.targets, c.find(path))
			}
		}
		open, trail = append(open, v), append(trail, v)
	}
	for enter(start); len(trail) > 0; {
		v := trail[len(trail)-1]
		if v.next == len(v.targets) {
			if trail = trail[:len(trail)-1]; v.low == v.number {
				open = closeComponent(open, v)
			}
			continue
		}
		switch target := v.targets[v.next]; {
		case target.number == 0:
			enter(target) // The edge is looked at again when target is done.
		case target.component == nil:
			v.low = min(v.low, target.low)
			v.next++
		default:
			v.next++
		}
	}
}

// closeComponent makes a component of root and all above it on the stack.
func closeComponent(open []*vertex, root *vertex) []*vertex {
	at := len(open) - 1
	for open[at] != root {
		at--
	}
	made := &component{}
	for _, v := range open[at:] {
		v.component = made
	}
	for _, v := range open[at:] {
		for _, target := range v.targets {
			if target.component == made {
				made.cyclic = true
			} else {
				made.height = max(made.height, target.component.height+1)
			}
		}
	}
	return open[:at]
}

// firstLoads returns, for each file that path loads, the index of the first require that does.
func (c *cycles) firstLoads(path string) map[string]int {
	c.mu.Lock()
	defer c.mu.Unlock()
	v := c.find(path)
	if v.firstLoads == nil {
		v.firstLoads = map[string]int{}
		for i, e := range slices.Backward(c.files.get(path).edges) {
			if e.runs {
				v.firstLoads[c.resolver.Resolve(e.Request).Path] = i
			}
		}
	}
	return v.firstLoads
}

// loadCycle is a chain of files that were loading when the first was required again.
type loadCycle struct {
	last   *loading
	length int
}

type loading struct {
	path  string
	by    *loading
	depth int
	edges []edge // yet to be followed
	done  bool
}

func (c *cycles) loadCycle(path string) []string {
	if c.files.get(path) == nil || !c.vertex(path).component.cyclic {
		return nil
	}
	c.loadOnce.Do(c.loadAll)
	cycle := c.reentered[path]
	if cycle.length == 0 {
		return nil
	}
	files := make([]string, cycle.length)
	for i, step := cycle.length-1, cycle.last; i >= 0; i, step = i-1, step.by {
		files[i] = step.path
	}
	return files
}

// loadAll plays through loading every file in path order, and notes those that are required while they load.
func (c *cycles) loadAll() {
	var paths []string
	for path := range c.files.all() {
		paths = append(paths, path)
	}
	slices.Sort(paths)
	c.reentered = map[string]loadCycle{}
	seen := make(map[string]*loading, len(paths))
	for _, path := range paths {
		if seen[path] == nil {
			seen[path] = &loading{path: path, edges: c.files.get(path).edges}
			c.load(seen[path], seen)
		}
	}
}

func (c *cycles) load(at *loading, seen map[string]*loading) {
	for at != nil {
		if len(at.edges) == 0 {
			at.done, at = true, at.by
			continue
		}
		e := at.edges[0]
		at.edges = at.edges[1:]
		path := c.resolver.Resolve(e.Request).Path
		switch earlier, file := seen[path], c.files.get(path); {
		case !e.atLoad || file == nil:
		case earlier == nil:
			at = &loading{path: path, by: at, depth: at.depth + 1, edges: file.edges}
			seen[path] = at
		case !earlier.done && c.reentered[path].length == 0:
			c.reentered[path] = loadCycle{at, at.depth - earlier.depth + 1}
		}
	}
}
