// The system calls that are not about files. The clock is the shell's, in UTC.
import type { Machine } from "./files";
import { Ended } from "./process";

const maxMemory = 256 << 20;
const day = 86_400_000;

export function systemCalls(m: Machine) {
  const now = (): number => Number(m.process.askText("now")[0]);

  function writeTime(seconds: bigint, address: number): void {
    const date = new Date(Number(seconds) * 1000);
    const year = date.getUTCFullYear();
    const clock = [date.getUTCSeconds(), date.getUTCMinutes(), date.getUTCHours()];
    const dayOfYear = Math.floor((date.getTime() - Date.UTC(year, 0)) / day);
    m.memory.set(
      address,
      ...clock,
      date.getUTCDate(),
      date.getUTCMonth(),
      year - 1900,
      date.getUTCDay(),
      dayOfYear,
      0,
      0,
    );
  }

  function readTime(address: number): bigint {
    const field = (index: number): number => m.memory.get(address + 4 * index);
    const seconds = BigInt(Date.UTC(field(5) + 1900, field(4), field(3), field(2), field(1), field(0)) / 1000);
    writeTime(seconds, address);
    return seconds;
  }

  const nothing = (): void => {};

  return {
    proc_exit(status: number) {
      throw new Ended(status);
    },
    environ_sizes_get(count: number, size: number) {
      m.memory.set(count, 0);
      m.memory.set(size, 0);
    },
    environ_get: nothing,
    clock_time_get: (_clock: number, _precision: bigint, address: number) =>
      m.memory.set(address, BigInt(now()) * 1_000_000n),
    clock_res_get: (_clock: number, address: number) => m.memory.set(address, 1_000_000n),
    emscripten_date_now: now,
    emscripten_get_now: now,
    _gmtime_js: writeTime,
    _localtime_js: writeTime,
    _mktime_js: readTime,
    _timegm_js: readTime,
    _tzset_js(_offset: number, _daylight: number, ...names: number[]) {
      for (const name of names) m.memory.copy(name, "UTC\0");
    },
    random_get: (address: number, length: number) =>
      m.process.randomize(m.memory.bytes.subarray(address, address + length)),
    emscripten_get_heap_max: () => maxMemory,
    emscripten_resize_heap(size: number) {
      if (size >>> 0 > maxMemory) m.process.gap("gap.memory");
      m.memory.reserve(size * 1.2);
      return 1;
    },
    _emscripten_get_progname: (address: number) => void m.memory.copy(address, "python3\0"),
    __syscall_umask_js: () => 0o22,
    __syscall_getuid32_js: () => 1000,
    // Pyodide asks whether a descriptor is a socket and which browser this is, and sets up a table of JavaScript values that stays empty.
    _try_fcntl64: nothing,
    _Py_emscripten_runtime: nothing,
    __hiwire_deduplicate_new: nothing,
  };
}
