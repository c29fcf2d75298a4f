#include <exception>

#include "binding.hpp"
#include "cutwork/error.hpp"
#include "cutwork/version.hpp"

namespace cutwork::python {
namespace {

void raise_as(const char* name, const Error& error) {
    const nb::object type = nb::module_::import_("cutwork._errors").attr(name);
    PyErr_SetString(type.ptr(), error.what());
}

void translate_error(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const InputError& error) {
        raise_as("InputError", error);
    } catch (const TimeLimitError& error) {
        raise_as("TimeLimitError", error);
    } catch (const MemoryLimitError& error) {
        raise_as("MemoryLimitError", error);
    } catch (const LimitError& error) {
        raise_as("LimitError", error);
    } catch (const WriteError& error) {
        raise_as("WriteError", error);
    } catch (const Error& error) {
        raise_as("Error", error);
    }
}

}  // namespace
}  // namespace cutwork::python

NB_MODULE(_native, scope) {  // NOLINT: the macro's names and casts are nanobind's
    using namespace cutwork::python;
    // A daemon thread or a worker may still hold a game when the interpreter ends.
    nb::set_leak_warnings(false);
    nb::register_exception_translator(translate_error);
    scope.def("version", &cutwork::version);
    bind_hands(scope);
    bind_playing(scope);
    bind_graphs(scope);
    bind_counts(scope);
    bind_pieces(scope);
    bind_census(scope);
    bind_scan(scope);
    bind_partitions(scope);
}
