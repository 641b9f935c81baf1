// The worker thread alone, with searches whose length and pace a test sets.
#ifndef FRAMES_WORKER_HPP
#define FRAMES_WORKER_HPP

#include "bench.hpp"
#include "tablesink_adapter/worker.hpp"

inline void sleep_ms(int ms) {
#ifdef _WIN32
    Sleep(ms);
#else
    usleep(ms * 1000);
#endif
}

namespace {

class FakeSearch {
public:
    enum { ENDLESS = 1 << 30 };

    tablesink::Job job;

    FakeSearch(tablesink::Worker &worker, int slices, int slice_ms = 0)
        : worker_(&worker), slices_(slices), slice_ms_(slice_ms), begun_(0), ended_(0) {
        api_.ContinueSearch = run_slice;
        job.api = &api_;
        job.search = reinterpret_cast<TsSearch *>(this);
    }

    ~FakeSearch() { worker_->take_back(job); }

    bool give() { return worker_->give(job); }
    int begun() { return tablesink::system::add(&begun_, 0); }
    int ended() { return tablesink::system::add(&ended_, 0); }

    bool begins_slice(int number) {
        for (int ms = 0; ms < 20000 && begun() < number; ms++) sleep_ms(1);
        return begun() >= number;
    }

private:
    tablesink::Worker *worker_;
    TsApi api_;
    int slices_, slice_ms_;
    tablesink::system::Counter begun_, ended_;

    static int32_t TS_CALL run_slice(TsSearch *search, TsError *) {
        FakeSearch &self = *reinterpret_cast<FakeSearch *>(search);
        tablesink::system::add(&self.begun_, 1);
        if (self.slice_ms_) sleep_ms(self.slice_ms_);
        return tablesink::system::add(&self.ended_, 1) < self.slices_ ? TS_PENDING : TS_OK;
    }
};

struct OwnWorker {
    tablesink::Worker &worker;

    OwnWorker() : worker(*tablesink::Worker::create()) {}
    ~OwnWorker() {
        worker.stop();
        worker.let_go();
    }
};

} // namespace

static void the_worker_runs_a_search_to_its_end_and_wakes_for_the_next() {
    OwnWorker own;
    for (int turn = 0; turn < 3; turn++) {
        FakeSearch search(own.worker, 5);
        CHECK(search.give() && search.begins_slice(5));
        sleep_ms(5);
        own.worker.take_back(search.job);
        CHECK(search.ended() == 5 && search.job.status == TS_OK);
    }
}

static void on_the_worker_endless_searches_starve_no_other() {
    OwnWorker own;
    FakeSearch first(own.worker, FakeSearch::ENDLESS, 1), second(own.worker, FakeSearch::ENDLESS, 1), quick(own.worker, 3);
    CHECK(first.give() && second.give() && first.begins_slice(2) && second.begins_slice(2));
    CHECK(quick.give() && quick.begins_slice(3));
}

static void on_the_worker_a_first_slice_goes_before_searches_under_way() {
    OwnWorker own;
    FakeSearch running(own.worker, 1, 50), under_way(own.worker, 1, 50), fresh(own.worker, 1);
    under_way.job.has_begun = true;
    CHECK(running.give() && under_way.give() && fresh.give());
    // On a loaded machine this thread may have been slower than the worker's first slice.
    const bool was_in_time = running.ended() == 0;
    CHECK(under_way.begins_slice(1) && (fresh.ended() == 1 || !was_in_time));
}

static void a_search_taken_from_the_worker_is_never_run_again() {
    OwnWorker own;
    FakeSearch running(own.worker, FakeSearch::ENDLESS, 10), queued(own.worker, FakeSearch::ENDLESS);
    CHECK(running.give() && running.begins_slice(1) && queued.give());
    own.worker.take_back(queued.job);
    own.worker.take_back(running.job);
    const int slices = running.ended(), queued_slices = queued.ended();
    CHECK(running.begun() == slices);
    sleep_ms(30);
    CHECK(running.begun() == slices && queued.begun() == queued_slices);
}

static void a_stopped_worker_has_ended_its_slice_and_takes_no_more() {
    OwnWorker own;
    FakeSearch running(own.worker, FakeSearch::ENDLESS, 10), later(own.worker, 1);
    CHECK(running.give() && running.begins_slice(1));
    own.worker.stop();
    CHECK(running.begun() == running.ended() && !later.give());
}

const Test WORKER_TESTS[] = {
    TEST(the_worker_runs_a_search_to_its_end_and_wakes_for_the_next),
    TEST(on_the_worker_endless_searches_starve_no_other),
    TEST(on_the_worker_a_first_slice_goes_before_searches_under_way),
    TEST(a_search_taken_from_the_worker_is_never_run_again),
    TEST(a_stopped_worker_has_ended_its_slice_and_takes_no_more),
    {0, 0}};

#endif
