export { methodsMarked } from './marked-methods';
export { Task } from './task';
export { Tasks } from './tasks';
export { TasksModule } from './tasks.module';
export { Threads, type Stream, type Work } from './threads';
export { WorkerThread } from './worker-thread';
