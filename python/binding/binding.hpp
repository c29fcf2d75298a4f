#pragma once

// The module cutwork._native: a thin layer that only the package calls. The package checks and converts what
// users give. Hands of cards are the exception: converting them is most of a short call, so it is done here.

#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "cutwork/control.hpp"
#include "cutwork/count.hpp"
#include "cutwork/pieces/graph.hpp"
#include "gil.hpp"

namespace cutwork::python {

namespace nb = nanobind;

void bind_hands(nb::module_& scope);
void bind_playing(nb::module_& scope);
void bind_graphs(nb::module_& scope);
void bind_counts(nb::module_& scope);
void bind_pieces(nb::module_& scope);
void bind_census(nb::module_& scope);
void bind_scan(nb::module_& scope);
void bind_partitions(nb::module_& scope);

using EdgeArray = nb::ndarray<const pieces::Vertex, nb::shape<-1, 2>, nb::c_contig, nb::device::cpu>;

[[nodiscard]] std::vector<pieces::Edge> edges_from(const EdgeArray& ends);

/// Stops a call when a signal handler raises, as that of Ctrl-C does.
[[nodiscard]] Control interruptible();
/// The same with the limits and callbacks of a `cutwork._control.Control`, which must outlive the result.
/// The result may be copied, used and destroyed without the GIL.
[[nodiscard]] Control control_from(nb::handle control);

/// With the GIL: throws what a pending signal's handler raises.
inline void check_signals() {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

template <class Value>
Value field(nb::handle object, const char* name) {
    return nb::cast<Value>(object.attr(name));
}

[[nodiscard]] inline std::string_view view_of(const nb::bytes& bytes) {
    return {bytes.c_str(), bytes.size()};
}

[[nodiscard]] inline nb::bytes to_bytes(std::string_view bytes) {
    return nb::bytes(bytes.data(), bytes.size());
}

/// By way of bytes, since Python refuses to read an int of very many decimal digits.
[[nodiscard]] inline nb::object to_int(const Count& count) {
    if (const auto small = count.to_uint64()) return nb::int_(*small);
    std::string bytes;
    for (const std::uint64_t word : count.words()) {
        for (int shift = 0; shift < 64; shift += 8) bytes.push_back(static_cast<char>(word >> shift));
    }
    return nb::handle(&PyLong_Type).attr("from_bytes")(to_bytes(bytes), "little");
}

/// Paths come as bytes, since a file's name need not be UTF-8.
[[nodiscard]] inline std::filesystem::path path_from(const nb::bytes& path) {
    return view_of(path);
}

/// Takes over what a function of Python's returned, or throws what it raised.
[[nodiscard]] inline nb::object checked(PyObject* result) {
    if (result == nullptr) throw nb::python_error();
    return nb::steal(result);
}

/// A NumPy array that takes over the vector's memory.
template <class Value>
nb::object array_of(std::vector<Value>&& values) {
    auto owned = std::make_unique<std::vector<Value>>(std::move(values));
    owned->reserve(1);  // An empty array needs an address too.
    const nb::capsule owner(owned.get(),
                            [](void* vector) noexcept { delete static_cast<std::vector<Value>*>(vector); });
    std::vector<Value>& kept = *owned.release();
    return nb::cast(nb::ndarray<nb::numpy, Value, nb::ndim<1>>(kept.data(), {kept.size()}, owner));
}

/// A tuple of what `convert` makes of each item.
template <class Items, class Convert>
nb::object tuple_of(const Items& items, const Convert& convert) {
    nb::object tuple = checked(PyTuple_New(static_cast<Py_ssize_t>(items.size())));
    Py_ssize_t place = 0;
    for (const auto& item : items) PyTuple_SET_ITEM(tuple.ptr(), place++, convert(item).release().ptr());
    return tuple;
}

}  // namespace cutwork::python
