package io.eventloops.loop;

import java.util.Queue;

/**
 * The parts of one loop. They are made before it, because Netty's base class wants some
 * of them in its constructor.
 *
 * @param name the name of the loop and its thread
 * @param plan what all loops of the group share
 * @param tasks the task queue
 * @param admission the task limits
 * @param activity the running totals
 * @param sleep the wake-up protocol
 * @param io the way to the transport
 */
record LoopParts(String name, GroupPlan plan, TaskQueue tasks, Admission admission, Activity activity, Sleep sleep,
		IoDriver io) {

	static LoopParts of(String name, GroupPlan plan, Queue<Runnable> unboundedQueue) {
		TaskQueue tasks = new TaskQueue(unboundedQueue);
		Activity activity = new Activity();
		Sleep sleep = new Sleep(activity);
		return new LoopParts(name, plan, tasks, new Admission(name, plan.settings(), tasks, plan.nonBlockingThreads()),
				activity, sleep, new IoDriver(plan.transport(), plan.selectorOptions(), tasks, activity, sleep));
	}

}
