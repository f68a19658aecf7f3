export { CampaignRepository } from './campaigns/campaign.repository';
export { EngagementModule } from './engagement.module';
export { EngagementExport, UserEngagement } from './user-engagement';
