export { JobFailure, shortened } from './job-failure';
export { JobKinds } from './job-kinds';
export { JobPurger } from './job-purger';
export { JobRunner } from './job-runner';
export { JobRepository } from './job.repository';
export { JobAnswer, type BadRow } from './job.schemas';
export { JobService } from './job.service';
export { JobsModule } from './jobs.module';
