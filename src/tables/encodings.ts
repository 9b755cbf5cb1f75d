/** A legacy encoding, with what text in it is likely to hold. */
export interface Encoding {
  name: string;
  /** As `TextDecoder` and iconv know it. */
  label: string;
  /** What its characters outside ASCII are: a few letters within Latin words, whole words, or two bytes each. */
  kind: 'accents' | 'alphabet' | 'ideographs';
  script: RegExp;
  /** Letters, the most frequent first; else the characters of everyday and technical words. */
  common: string;
}

const HAN = /\p{Script=Han}/u;
const LATIN = { kind: 'accents', script: /\p{Script=Latin}/u } as const;

const CYRILLIC = {
  kind: 'alphabet',
  script: /\p{Script=Cyrillic}/u,
  common: 'оеаинтсрвлкмдпуяыізьбгчйхжшюцщэфїєъё',
} as const;

const JAPANESE = {
  kind: 'ideographs',
  script: /[\p{Script=Han}\p{Script=Hiragana}\u30a0-\u30ff]/u,
  common:
    'あいうえおかがきくけこさしすせそたちっつてでとなにのはびまみめもよらりるれわをん' +
    'ァアィイウェエォオカガキギクグケゲコゴサザシジスズセゼソタダチッツテデトドナニネノハバパヒビピフブプベペホボポマミムメモャュユョラリルレロワンー' +
    '日一人年大本中長出時間行見月分後前生上下東京高手円学新場合自動者方定数回目名秒速度処理実性能測結果平均最小値計算法式列検索読込書圧縮' +
    '解展開使用量容件種類別番号試験比較対象条標準偏差単位遅延応答接続並整挿入削除更作成変換送受信通転起終了失敗功全体部内外低旧改良版型' +
    '言語文字配探線形二木構造機械環境設所要経過効率負荷基点項備考力化無有初期同非暗画像表示関再帰多少重軽択交',
} as const;

export const WESTERN: Encoding = {
  name: 'Windows-1252',
  label: 'windows-1252',
  ...LATIN,
  common: 'éèàçêâôäöüßáíóúñãåøºªîûùëïõæìòœ',
};

export const ENCODINGS: readonly Encoding[] = [
  WESTERN,
  { name: 'Windows-1250', label: 'windows-1250', ...LATIN, common: 'áéíóýčěřšůžąćęłńśżőöüăúźűďňťâîşţľô' },
  { name: 'ISO 8859-2', label: 'iso-8859-2', ...LATIN, common: 'áéíóýčěřšůžąćęłńśżőöüăúźűďňťâîşţľô' },
  { name: 'Windows-1254', label: 'windows-1254', ...LATIN, common: 'ığşİüöçâîû' },
  { name: 'Windows-1251', label: 'windows-1251', ...CYRILLIC },
  { name: 'KOI8-R', label: 'koi8-r', ...CYRILLIC },
  { name: 'code page 866', label: 'ibm866', ...CYRILLIC },
  {
    name: 'Windows-1253',
    label: 'windows-1253',
    kind: 'alphabet',
    script: /\p{Script=Greek}/u,
    common: 'αοτιενρσκηπυμςλίόάέδγήωχύθφώβξζψ',
  },
  {
    name: 'Windows-1255',
    label: 'windows-1255',
    kind: 'alphabet',
    script: /\p{Script=Hebrew}/u,
    common: 'יוהלמרתאבשנעדםחקכפסןגטצזךףץ',
  },
  {
    name: 'Windows-1256',
    label: 'windows-1256',
    kind: 'alphabet',
    script: /\p{Script=Arabic}/u,
    common: 'اليمونرتبةعدسفهكقأحجشطصىخإثضزذغئءظ',
  },
  {
    name: 'Windows-874',
    label: 'windows-874',
    kind: 'alphabet',
    script: /\p{Script=Thai}/u,
    common: 'านรอก่เง้มัยลวีดทิสตะปบคหแพขจใไุื็ชูโผำ์ึถ',
  },
  { name: 'Shift JIS', label: 'shift_jis', ...JAPANESE },
  { name: 'EUC-JP', label: 'euc-jp', ...JAPANESE },
  {
    name: 'GBK',
    label: 'gb18030',
    kind: 'ideographs',
    script: HAN,
    common:
      '的一是不了在人有中大为上个国以要时来用生到作地于出分对成会可主发年动同工能下过子产种面方后多定行学法所得经进等部度电力高自二理起小' +
      '实现加量两体制机使点从业本性好应开合因其然前外天日平形相全表间样关各重新线内数正心反明原比或质第向变条结解意建公无系最代通提直程' +
      '展果料象位入常文总次式设及管特件长求基资流路级少图统接较组计手期论运指强处名称测试算排序快速归并冒泡堆插选择耗毫秒微吞吐延迟存占压' +
      '缩读写查询库据类型版均值标准差率效单项目场景配置请响连输编号语言框架网络务器模优化旧慢低批列哈希树索引搜缓规格备注功失败错误',
  },
  {
    name: 'Big5',
    label: 'big5',
    kind: 'ideographs',
    script: HAN,
    common:
      '的一是不了在人有中大為上個國以要時來用生到作地於出分對成會可主發年動同工能下過子產種面方後多定行學法所得經進等部度電力高自二理起小' +
      '實現加量兩體制機使點從業本性好應開合因其然前外天日平形相全表間樣關各重新線內數正心反明原比或質第向變條結解意建公無系最代通提直程' +
      '展果料象位入常文總次式設及管特件長求基資流路級少圖統接較組計手期論運指強處名稱測試算排序快速併泡沫堆插選擇耗毫秒微吞吐延遲存記憶壓' +
      '縮讀寫查詢庫據類型版均值標準差率效單項目場景配置請回連輸編號語言框架網伺服器模優化舊慢低批列雜湊樹索引搜尋演執緒檔案備功失敗錯誤',
  },
  {
    name: 'EUC-KR',
    label: 'euc-kr',
    kind: 'ideographs',
    script: /\p{Script=Hangul}/u,
    common:
      '이다는의에을를하가고지로기한은서사대도리자어시수인나일정아적해부있으전것상구들과제보주게장소성라그스만여원동국우비내면화문경조거신계' +
      '위공연방미요개중마관무세용치실유학회선트생모간분드되물터식오프크행결명러체음산발업교바재데반단법작영진통속후당등저안입각할차현력름초' +
      '알즘렬퀵병합버블삽택힙메량처능평균최값측험테항목종류압축읽쓰검색응답번호환빠른느린밀베네워레코파언준편률율출존새본설벤델캐배열탐청',
  },
];
