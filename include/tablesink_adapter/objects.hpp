// Making the objects that a frame asks for by interface id. The SDK's own macros compare the ids
// and versions.
#ifndef TABLESINK_ADAPTER_OBJECTS_HPP
#define TABLESINK_ADAPTER_OBJECTS_HPP

#include "families.hpp"
#include "service.hpp"

namespace tablesink {
namespace {

// Null for an id or a version that the object does not offer.
template <class Object> inline void *create(Service &service, REFGUID id, DWORD version) {
    Object *object = new Object(service);
    void *offered = object ? object->QueryInterface(id, version) : 0;
    if (object && !offered) object->Release();
    return offered;
}

// Each call makes a manager of its own, so a configuration dialog cannot disturb a running room.
template <class Manager> inline void *create_manager(void (*describe)(Identity &), REFGUID id, DWORD version) {
    Identity identity;
    describe(identity);
    Worker *worker = Worker::create();
    RoomStatus *status = RoomStatus::create();
    Service *service = worker && status ? new Service(identity, *worker, *status) : 0;
    if (worker) worker->let_go();
    if (status) status->let_go();
    if (!service) return 0;
    void *manager = create<Manager>(*service, id, version);
    if (!manager) {
        Line cause;
        explain_other_frame(cause, id, version, IID_IGameServiceManager, VER_IGameServiceManager);
        service->log(TS_LOG_ERROR, "cannot open: ", cause.text());
    }
    service->let_go();
    return manager;
}

inline bool check_names_fit(const Service &service, bool all_fit) {
    if (!all_fit) service.log(TS_LOG_ERROR, "cannot open: ", "a name in the module is too long for the frame");
    return all_fit;
}

} // namespace
} // namespace tablesink

// Defines a module's entry. The block that follows fills in `identity`.
#define TABLESINK_ENTRY(Manager, identity)                                               \
    static void tablesink_describe(tablesink::Identity &);                               \
    TABLESINK_EXPORT void *TS_CALL CreateGameServiceManager(REFGUID id, DWORD version) { \
        return tablesink::create_manager<Manager>(tablesink_describe, id, version);      \
    }                                                                                    \
    static void tablesink_describe(tablesink::Identity &identity)

#endif
