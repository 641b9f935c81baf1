// A robot's search for one move. The worker runs it, and no method here takes more than a slice.
#ifndef TABLESINK_ADAPTER_THOUGHT_HPP
#define TABLESINK_ADAPTER_THOUGHT_HPP

#include "worker.hpp"

namespace tablesink {
namespace {

class Thought {
public:
    explicit Thought(Worker &worker) : worker_(&worker), is_alone_(false) {}

    // Whether its latest search found no thread to run on.
    bool is_alone() const { return is_alone_; }

    // The client is due, and its view may have changed. Whatever goes wrong, `collect` meets it again.
    void follow(const TsApi &api, TsClient *client) {
        if (job_.search && !worker_->try_take_back(job_)) return;
        Failure failure;
        if (refresh(api, client, failure) == TS_OK && !hand_over()) job_.run_slice();
    }

    // TS_OK with the move, TS_PENDING if it is not found yet, or a failure. A search that the
    // worker has not finished gets one slice here, so a quick one is never late.
    int32_t collect(const TsApi &api, TsClient *client, TsMove &move, Failure &failure) {
        const bool has_waited = job_.search && worker_->take_back(job_);
        int32_t status = refresh(api, client, failure);
        if (status != TS_OK) return status;
        if (job_.status == TS_PENDING && !(has_waited && job_.has_begun)) job_.run_slice();
        status = job_.status;
        if (status == TS_PENDING) {
            hand_over();
            return status;
        }
        if (status == TS_OK) status = api.GetSearchMove(client, job_.search, &move, &failure);
        else failure.set(status, job_.failure.message);
        release();
        return status;
    }

    // Ends the search, and gives its move if the worker has found it.
    bool take_if_found(TsClient *client, TsMove &move) {
        if (!job_.search) return false;
        worker_->take_back(job_);
        const bool is_found = job_.status == TS_OK && job_.api->GetSearchMove(client, job_.search, &move, 0) == TS_OK;
        release();
        return is_found;
    }

    // The move of the best level that takes only one slice.
    static int32_t at_once(const TsApi &api, TsClient *client, TsMove &move, Failure &failure) {
        TsSearch *search = 0;
        const bool is_found = api.StartSearch(client, TS_BOT_NORMAL, &search, 0) == TS_OK && api.ContinueSearch(search, 0) == TS_OK
                              && api.GetSearchMove(client, search, &move, 0) == TS_OK;
        api.ReleaseSearch(search);
        return is_found ? TS_OK : api.GetBotMove(client, TS_BOT_EASY, &move, &failure);
    }

    // Call it before the client or its library goes.
    void drop() {
        if (!job_.search) return;
        worker_->take_back(job_);
        release();
    }

private:
    Worker *worker_;
    Job job_;
    bool is_alone_;

    void release() {
        job_.api->ReleaseSearch(job_.search);
        job_.search = 0;
    }

    // Sees to it that there is a search, and that it is about the client's present view.
    int32_t refresh(const TsApi &api, TsClient *client, Failure &failure) {
        if (job_.search) {
            // One that has failed is only reported.
            if (job_.status != TS_OK && job_.status != TS_PENDING) return TS_OK;
            TsMove unused;
            unused.size = sizeof unused;
            if (api.GetSearchMove(client, job_.search, &unused, 0) != TS_IGNORED) return TS_OK;
            release();
        }
        job_.api = &api;
        job_.status = TS_PENDING;
        job_.has_begun = false;
        return api.StartSearch(client, TS_BOT_ROOM, &job_.search, &failure);
    }

    // False if the search is unfinished and no thread will take it.
    bool hand_over() {
        is_alone_ = job_.status == TS_PENDING && !worker_->give(job_);
        return !is_alone_;
    }
};

} // namespace
} // namespace tablesink

#endif
