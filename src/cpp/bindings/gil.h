#pragma once

#include <pybind11/pybind11.h>

#include <chrono>
#include <exception>
#include <thread>

#include "platform.h"

namespace fishcore {

// Releases the GIL for as long as it lives.
class Unlocked {
  public:
    Unlocked() : thread_(PyEval_SaveThread()) {}
    Unlocked(const Unlocked&) = delete;
    Unlocked& operator=(const Unlocked&) = delete;
    ~Unlocked() { lock(); }

    // Only from the thread that made this.
    template <class Call>
    void with_gil(Call call) const {
        lock();
        try {
            or_sleep_at_exit(call);
        } catch (const std::exception&) {
            PyEval_SaveThread();
            throw;
        }
        PyEval_SaveThread();
    }

    // Lets Ctrl-C through.
    void check_signals() const {
        with_gil([] {
            if (PyErr_CheckSignals() != 0) throw pybind11::error_already_set();
        });
    }

  private:
    // Before 3.14, Python ends a daemon thread that wants the GIL during shutdown by unwinding its stack, which aborts
    // the process at the first C++ frame that may not throw. The thread sleeps instead, as it does in later versions.
    template <class Call>
    static FISHCORE_NOINLINE void or_sleep_at_exit(Call call) {
        struct Sleeper {
            bool returned = false;
            ~Sleeper() {
                while (!returned) std::this_thread::sleep_for(std::chrono::hours(1));
            }
        } sleeper;
        try {
            call();
        } catch (const std::exception&) {
            sleeper.returned = true;
            throw;
        }
        sleeper.returned = true;
    }

    void lock() const {
        or_sleep_at_exit([this] { PyEval_RestoreThread(thread_); });
    }

    PyThreadState* thread_;
};

}  // namespace fishcore
