export const EXAMPLES = {
  en: {
    original: `Every autumn, millions of monarch butterflies leave Canada and fly south. The trip takes about two months. No butterfly has made it before, and none will make it twice.

So how do they find the way? They steer by the sun. Because its position shifts continuously throughout the day, the insects must compensate with a circadian clock, which researchers have located, rather unexpectedly, in their antennae. On cloudy days they seem to use a kind of compass.

At last they reach the fir forests of Mexico. There they hang from the trees in clusters so dense that the branches sag beneath their weight. They rest all winter. When spring comes, they wake up, drink, and turn north.`,
    rewrite: `Each fall, monarch butterflies leave Canada and fly south. The trip takes two months. Each one makes it just once.

How do they find the way? They follow the sun. But the sun moves all day, so they need to know the time. They have a tiny clock in their feelers!

At last they get to Mexico. They hang from the trees and rest all winter. In spring, they wake up and fly north.`,
  },
  zh: {
    original: `每年秋天，大雁都要飞到南方去过冬。它们有时排成“人”字，有时排成“一”字。

为什么要排队呢？领头雁扇动翅膀时，翼尖后方会形成一股上升的涡流，紧随其后的同伴借助这股气流，便能显著降低长途迁徙中的体能消耗。飞在最前面的大雁最累，所以大家会轮流带队。

天黑了，雁群落在湖边休息。担任警戒的大雁彻夜不眠，稍有风吹草动便引颈长鸣。第二天一早，它们又出发了。`,
    rewrite: `秋天到了，大雁要飞到南方去。它们排着队飞。

为什么要排队呢？前面的大雁一动翅膀，就有了风。后面的大雁跟着风飞，就不那么累了。大家换着飞在最前面。

天黑了，大雁在湖边睡觉。有一只不睡，它要保护大家。天亮了，它们又出发了。`,
  },
};
