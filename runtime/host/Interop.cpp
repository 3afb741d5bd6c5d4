// Interop objects, and the routines that ask about them (OpenMP 5.2, 14.1 and 18.12). An object
// never changes and owns nothing, so each device has just two: with a stream, and without.
#include "host/ControlVariables.h"
#include "host/Registry.h"

#include "support/Report.h"

#include <variant>

extern "C" {
#include "include/omp.h"
}

using namespace ompc;

namespace {

struct Interop {
  Device *device;
  bool hasStream;
  std::optional<ForeignRuntime> foreign;
};

using Value = std::variant<std::monostate, omp_intptr_t, void *, const char *>;

/// From omp_ipr_fr_id downwards.
constexpr std::pair<const char *, const char *> Properties[] = {
    {"fr_id", "int"},        {"fr_name", "const char *"},
    {"vendor", "int"},       {"vendor_name", "const char *"},
    {"device_num", "int"},   {"platform", "int"},
    {"device", "int"},       {"device_context", "void *"},
    {"targetsync", "void *"}};

bool isKnown(int property) { return property >= omp_ipr_first && property < 0; }

Value valueOf(const Interop &object, int property) {
  if (property == omp_ipr_device_num)
    return object.device->number;
  if (!object.foreign)
    return {};
  const auto &[id, vendor, name, vendorName, device, context, stream] = *object.foreign;
  const Value values[] = {id,
                          name,
                          vendor,
                          vendorName,
                          {},
                          {},
                          device,
                          context ? context : Value(),
                          object.hasStream ? stream : Value()};
  return values[-1 - property];
}

template <class T> T property(omp_interop_t object, int property, int *status) {
  constexpr int ByType[] = {omp_irc_no_value, omp_irc_type_int, omp_irc_type_ptr, omp_irc_type_str};
  const Value value =
      object && isKnown(property) ? valueOf(*static_cast<Interop *>(object), property) : Value();
  const T *found = std::get_if<T>(&value);
  if (status)
    *status = found                ? omp_irc_success
              : !object            ? omp_irc_empty
              : !isKnown(property) ? omp_irc_out_of_range
                                   : ByType[value.index()];
  return found ? *found : T();
}

} // namespace

extern "C" {

/// The host has no foreign runtime, and gets omp_interop_none.
Interop *__ompc_interop(int64_t number, int64_t hasStream) try {
  static std::mutex mutex;
  static auto &objects = *new std::map<std::pair<Device *, bool>, Interop>;
  number = number == abi::DefaultDevice ? defaultDevice() : number;
  Device *device = number < 0 ? nullptr : deviceNumbered(number);
  if (!device)
    return nullptr;
  const std::lock_guard lock(mutex);
  return &objects
              .try_emplace({device, hasStream}, device, hasStream,
                           device->backend->foreignRuntime())
              .first->second;
} catch (const Failure &failure) {
  stop("ompc: error: in 'interop': " + failure.reason);
}

// The stubs have waited for the dependences, so the arguments that describe those are left out.

void __tgt_interop_init(const abi::Ident *, int32_t, Interop **object, int32_t type,
                        int32_t device) {
  constexpr int32_t TargetSync = 2;
  *object = __ompc_interop(device, type == TargetSync);
}

void __tgt_interop_use(const abi::Ident *, int32_t, Interop **object) try {
  if (*object && (*object)->hasStream)
    (*object)->device->backend->wait();
} catch (const Failure &failure) {
  stop("ompc: error: in 'interop': " + failure.reason);
}

void __tgt_interop_destroy(const abi::Ident *place, int32_t thread, Interop **object) {
  __tgt_interop_use(place, thread, object);
  *object = nullptr;
}

int omp_get_num_interop_properties(omp_interop_t) { return 0; }

omp_intptr_t omp_get_interop_int(omp_interop_t object, omp_interop_property_t id, int *status) {
  return property<omp_intptr_t>(object, id, status);
}

void *omp_get_interop_ptr(omp_interop_t object, omp_interop_property_t id, int *status) {
  return property<void *>(object, id, status);
}

const char *omp_get_interop_str(omp_interop_t object, omp_interop_property_t id, int *status) {
  return property<const char *>(object, id, status);
}

const char *omp_get_interop_name(omp_interop_t, omp_interop_property_t id) {
  return isKnown(id) ? Properties[-1 - id].first : nullptr;
}

const char *omp_get_interop_type_desc(omp_interop_t object, omp_interop_property_t id) {
  return object && isKnown(id) ? Properties[-1 - id].second : nullptr;
}

const char *omp_get_interop_rc_desc(omp_interop_t, omp_interop_rc_t status) {
  static constexpr const char *Texts[] = {"the device has no value for this property",
                                          "success",
                                          "the object is omp_interop_none",
                                          "there is no such property",
                                          "the property is an integer",
                                          "the property is a pointer",
                                          "the property is a string",
                                          "another error"};
  return status <= omp_irc_no_value && status >= omp_irc_other ? Texts[1 - status] : nullptr;
}
}
