import { refusedAddress } from './address-guard';

const list = (text: string) => text.trim().split(/\s+/);

test.each(list('8.8.8.8 172.32.0.1 100.128.0.1 2606:4700::1111 ::ffff:8.8.8.8'))('%s is public', (address) => {
  expect(refusedAddress([address], [])).toBeUndefined();
});

test.each(
  list(`
    0.0.0.0 127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 198.18.0.1 192.0.2.1 224.0.0.1
    240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fec0::1 ff02::1 2001:db8::1 4000::1
    ::ffff:127.0.0.1 ::ffff:a00:1 ::8.8.8.8 ::a00:1 ::ffff:0:a00:1 64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1:: 2001::a00:1
    2606:4700::5efe:a00:1 0x7f.1 2130706433 name`),
)('%s is refused', (address) => {
  expect(refusedAddress([address], [])).toBe(address);
});

test('one private address among public ones refuses the host', () => {
  expect(refusedAddress(['8.8.8.8', '10.0.0.1', '2606:4700::1111'], [])).toBe('10.0.0.1');
});

test('listed addresses and ranges are allowed, and no others', () => {
  const listed = ['10.1.0.0/16', '127.0.0.1', 'fd00::/8', '::1'];
  expect(refusedAddress(list('10.1.2.3 ::ffff:10.1.2.3 127.0.0.1 fd12::1 ::1'), listed)).toBeUndefined();
  for (const address of list('10.2.0.1 127.0.0.2 fc00::1 64:ff9b::a01:203')) {
    expect(refusedAddress([address], listed)).toBe(address);
  }
});
