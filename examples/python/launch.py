"""Launches a kernel by name from a SHARED table, with nothing but ctypes. The table gives each parameter's name and
type, so no signature is repeated here.

usage: python3 launch.py <build>/examples/libpython_kernels.so
"""

import ctypes as c
import sys

SIGNED, UNSIGNED, FLOATING, POINTER = 1, 2, 3, 4  # cuk_parameter_kind
C_TYPES = {
    (kind, c.sizeof(c_type)): c_type
    for kind, c_types in {
        SIGNED: (c.c_int8, c.c_int16, c.c_int32, c.c_int64),
        UNSIGNED: (c.c_uint8, c.c_uint16, c.c_uint32, c.c_uint64),
        FLOATING: (c.c_float, c.c_double),
        POINTER: (c.c_void_p,),
    }.items()
    for c_type in c_types
}
BLOCK = 256


class Dim3(c.Structure):
    _fields_ = [("x", c.c_uint), ("y", c.c_uint), ("z", c.c_uint)]


class Parameter(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("type", c.c_char_p),
        ("size", c.c_size_t),
        ("alignment", c.c_size_t),
        ("kind", c.c_int),
        ("reserved", c.c_uint64 * 2),
    ]


class KernelInfo(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("source", c.c_char_p),
        ("parameter_count", c.c_size_t),
        ("parameters", c.POINTER(Parameter)),
        ("reserved", c.c_uint64 * 4),
    ]


class Table:
    def __init__(self, path: str, target: str) -> None:
        self.library = c.CDLL(path)
        self.library.cuk_last_error.restype = c.c_char_p
        self.library.cuk_status_name.restype = c.c_char_p
        self.id = c.byref(c.c_void_p.in_dll(self.library, f"TABLE_{target}"))

    def call(self, function: str, *arguments: object) -> None:
        """Calls a function of the runtime, and raises its failure."""
        if status := self.library[function](*arguments):
            name, message = self.library.cuk_status_name(status), self.library.cuk_last_error()
            raise RuntimeError(f"{name.decode()}: {message.decode()}")

    def launch(self, name: str, threads: int, /, **arguments: float | None) -> None:
        """Runs at least `threads` threads on the default stream. A pointer is given as its address."""
        kernel, info = c.c_void_p(), KernelInfo()
        self.call("cuk_table_find", self.id, name.encode(), c.byref(kernel))
        self.call("cuk_kernel_describe", kernel, c.byref(info))
        types = {p.name.decode(): C_TYPES[p.kind, p.size] for p in info.parameters[: info.parameter_count]}
        if arguments.keys() != types.keys():
            raise TypeError(f"{name} takes {', '.join(types)}, but was given {', '.join(arguments)}")

        values = [c_type(arguments[key]) for key, c_type in types.items()]
        addresses = (c.c_void_p * len(values))(*map(c.addressof, values))
        grid = Dim3((threads + BLOCK - 1) // BLOCK, 1, 1)
        self.call("invoke_kernel", kernel, grid, Dim3(BLOCK, 1, 1), c.c_size_t(0), None, addresses)


def main(path: str) -> None:
    table = Table(path, "python_kernels")
    n = 1000
    result, out = (c.c_double * n)(), c.c_void_p()
    size = c.c_size_t(c.sizeof(result))

    table.call("cuk_malloc", c.byref(out), size)
    table.launch("ramp", n, n=n, first=10, step=0.5, out=out.value)
    table.call("cuk_memcpy", result, out, size)
    table.call("cuk_free", out)

    print(*result[:3], "...", result[-1])
    if list(result) != [10 + 0.5 * i for i in range(n)]:
        sys.exit("the result is wrong")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
