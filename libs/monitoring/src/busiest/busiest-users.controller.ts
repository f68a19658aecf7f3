import { Allow } from '@daymark/http';
import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { BusiestUsers } from './busiest-users';
import { BusyUserList, BusyUsersQuery } from './busiest-users.schemas';

@ApiTags('Service')
@Controller('v1/busiest-users')
export class BusiestUsersController {
  constructor(private readonly users: BusiestUsers) {}

  @Get()
  @Allow('admin', 'List the users with the most requests in the last minute, on the replica that answers')
  @ApiOkResponse({ type: BusyUserList })
  listBusiestUsers(@Query() { limit }: BusyUsersQuery): BusyUserList {
    return { items: this.users.top(limit), next: null };
  }
}
