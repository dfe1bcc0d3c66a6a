"""Have the server run Python's arguments with this process's files, folder and environment."""

import marshal
import os
import socket
import sys


def main(python, *arguments):
    names = os.listdir("/proc/self/fd")
    descriptors = [int(name) for name in names if os.path.lexists(f"/proc/self/fd/{name}")]
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(f"{python}.socket")
        socket.send_fds(connection, [b"!"], descriptors)
        request = python, arguments, descriptors, os.getcwd(), dict(os.environ)
        connection.sendall(marshal.dumps(request))
        sys.exit(connection.recv(1)[0])


if __name__ == "__main__":
    main(*sys.argv[1:])
