package library

import "syscall"

func systemConstants() map[string]any {
	return map[string]any{
		"EACCES": syscall.EACCES, "EADDRINUSE": syscall.EADDRINUSE, "EAGAIN": syscall.EAGAIN, "EBADF": syscall.EBADF,
		"EBADFD": syscall.EBADFD, "EBUSY": syscall.EBUSY, "ECONNABORTED": syscall.ECONNABORTED, "ECONNREFUSED": syscall.ECONNREFUSED,
		"ECONNRESET": syscall.ECONNRESET, "EEXIST": syscall.EEXIST, "EINTR": syscall.EINTR, "EINVAL": syscall.EINVAL,
		"EIO": syscall.EIO, "EISDIR": syscall.EISDIR, "ELOOP": syscall.ELOOP, "EMFILE": syscall.EMFILE,
		"ENAMETOOLONG": syscall.ENAMETOOLONG, "ENOENT": syscall.ENOENT, "ENOSPC": syscall.ENOSPC, "ENOSYS": syscall.ENOSYS,
		"ENOTDIR": syscall.ENOTDIR, "ENOTEMPTY": syscall.ENOTEMPTY, "ENOTSUP": syscall.ENOTSUP, "EOPNOTSUPP": syscall.EOPNOTSUPP,
		"EPERM": syscall.EPERM, "EPIPE": syscall.EPIPE, "ERANGE": syscall.ERANGE, "EROFS": syscall.EROFS,
		"ETIMEDOUT": syscall.ETIMEDOUT, "EWOULDBLOCK": syscall.EWOULDBLOCK, "EXDEV": syscall.EXDEV, "SIGABRT": syscall.SIGABRT,
		"SIGALRM": syscall.SIGALRM, "SIGHUP": syscall.SIGHUP, "SIGINT": syscall.SIGINT, "SIGKILL": syscall.SIGKILL,
		"SIGPIPE": syscall.SIGPIPE, "SIGQUIT": syscall.SIGQUIT, "SIGTERM": syscall.SIGTERM,
	}
}
