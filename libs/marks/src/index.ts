export { CampaignRepository } from './campaigns/campaign.repository';
export * from './marks.module';
export * from './user-marks';
