package workspace

import (
	"io/fs"
	"time"
)

// stamp is what the file system tells of a file without its being read. Times are in nanoseconds.
type stamp struct {
	size     int64
	modified int64
	changed  int64 // unlike the time of modification, no program can set this back; 0 where the host lacks it
	inode    uint64
}

func stampOf(info fs.FileInfo) stamp {
	changed, inode := identity(info)
	return stamp{info.Size(), info.ModTime().UnixNano(), changed, inode}
}

// settledAt reports whether a write after now would have to give another stamp. Clocks of file systems tick
// coarsely: every few milliseconds where they keep fractions, and up to every two seconds where they do not.
func (s stamp) settledAt(now time.Time) bool {
	latest := s.changed
	if latest == 0 {
		latest = s.modified
	}
	tick := 50 * time.Millisecond
	if latest%int64(time.Second) == 0 {
		tick = 3 * time.Second
	}
	return now.UnixNano()-latest > int64(tick)
}
