"""A stretch of a replay as a GIF, a WebP or an MP4, written one frame at a time."""
