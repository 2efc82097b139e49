#!/usr/bin/env bash
# No nvcc here makes COFF, so one C++ file is compiled twice, and stands for a source's GPU and CPU objects.
# shellcheck source=tests/build/harness.sh
. "$SOURCE_DIR/tests/build/harness.sh"

cat >source.cpp <<'END'
extern "C" int note(int), defined_nowhere();
struct shape {
    virtual ~shape() {}
    virtual int side() { return SIDE; }
};
void operator delete(void *) noexcept {}
void operator delete(void *, decltype(sizeof 0)) noexcept {}
__attribute__((weak)) int replaceable() { return SIDE; }
inline int inline_side() { return SIDE; }
static int noted = note(SIDE);
static int all_sides() {
    shape made, *volatile any = &made;
    return 100 * any->side() + 10 * replaceable() + inline_side();
}
extern "C" __declspec(dllexport) int host_function() { return SIDE == 1 ? all_sides() + noted : defined_nowhere_on_cpu; }
#if SIDE == 2
extern "C" int (*cuk__t_cpu_KERNEL_k)() = all_sides;
#endif
END
cat >main.cpp <<'END'
extern "C" int host_function(), (*cuk__t_cpu_KERNEL_k)();
static int notes;
extern "C" int note(int side) { return notes = 10 * notes + side; }
#ifdef _MSC_VER
// What the C runtime would do.
extern "C" int _fltused = 0;
__attribute__((section(".CRT$XCA"))) void (*const first)() = nullptr;
__attribute__((section(".CRT$XCZ"))) void (*const last)() = nullptr;
extern "C" int start() {
    for (void (*const *volatile at)() = &first; at != &last; at++)
        if (*at)
            (*at)();
#else
int main() {
#endif
    return host_function() == 112 && cuk__t_cpu_KERNEL_k() == 222 && notes == 1 ? 42 : 1;
}
END

# isolated COMPILER... makes gpu.obj, cpu.obj and main.obj.
isolated() {
    passes "$@" -w -c main.cpp -o main.obj
    passes "$@" -w -c -ffunction-sections -fdata-sections -fno-rtti -fno-exceptions source.cpp -o gpu.in -DSIDE=1 \
        -Ddefined_nowhere_on_cpu=0
    passes "$@" -w -c -ffunction-sections -fdata-sections -fno-rtti -fno-exceptions source.cpp -o cpu.in -DSIDE=2 \
        '-Ddefined_nowhere_on_cpu=defined_nowhere()'
    echo 'table t' >manifest
    for side in gpu cpu; do
        printf '%s\n' "side $side" 'source source.cu' "output $side.obj" "input $side.in" >>manifest
    done
    passes "$BINARY_DIR/tests/pass/pass_program" isolate manifest
}

# Under Wine each program would exit with 42. Here the link, and the names that it chose, must do.
coff.msvc() {
    needs_programs clang-14 lld-link-14 llvm-nm-14
    isolated clang-14 --target=x86_64-pc-windows-msvc
    passes llvm-nm-14 cpu.in
    says ' [Ww] \?replaceable@@YAHXZ '
    passes lld-link-14 /nodefaultlib /entry:start /subsystem:console /opt:noref /map:map cpu.obj gpu.obj main.obj /out:a.exe
    for name in '?side@shape@@UEAAHXZ' '?inline_side@@YAHXZ' '??_7shape@@6B@' host_function; do
        passes grep -F " $name " map
        says ' gpu\.obj $'
        passes grep -F " $name.cpu_t.0 " map
    done
}

coff.mingw() {
    needs_programs x86_64-w64-mingw32-g++-posix x86_64-w64-mingw32-nm
    sed -i 's/__attribute__((weak))/inline/' source.cpp
    isolated x86_64-w64-mingw32-g++-posix -Wa,-mbig-obj
    passes x86_64-w64-mingw32-g++-posix cpu.obj gpu.obj main.obj -static -o a.exe
    passes x86_64-w64-mingw32-nm a.exe
    says ' T _Z11inline_sidev .* T _Z11inline_sidev\.cpu_t\.0 '
}

"$1"
