using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Earshot.Runtime {
  /// <summary>
  /// Runs slow jobs off the main thread, one at a time and in order. A job that releases something therefore runs after
  /// every job that uses it. Only the main thread calls these methods.
  /// </summary>
  sealed class Loader {
    struct Job {
      public Task task;
      public Action done;
    }

    readonly Queue<Job> jobs = new Queue<Job>();
    Task last = Task.CompletedTask;
    volatile bool cancelled;

    public bool IsBusy => jobs.Count > 0;

    /// <summary>Queues work that Cancel() may skip. Poll() calls `done` after the work.</summary>
    public void Load(Action work, Action done) => Enqueue(() => { if (!cancelled) work(); }, done);

    /// <summary>Queues work that is never skipped.</summary>
    public void Release(Action work) => Enqueue(work, null);

    /// <summary>Completes the finished jobs on the main thread, and rethrows any exception of theirs.</summary>
    public void Poll() {
      while (jobs.Count > 0 && jobs.Peek().task.IsCompleted) {
        Job job = jobs.Dequeue();
        job.task.GetAwaiter().GetResult();
        job.done?.Invoke();
      }
    }

    /// <summary>Skips the loads that have not begun. Call it before queuing the last releases.</summary>
    public void Cancel() => cancelled = true;

    /// <summary>Waits for all jobs, so that none outlives the scene or the scripts that Unity reloads.</summary>
    public void Wait() => last.Wait();

    void Enqueue(Action work, Action done) {
      last = last.ContinueWith(previous => work(), TaskScheduler.Default);
      jobs.Enqueue(new Job { task = last, done = done });
    }
  }
}
